// What a data type inference function is given.
#pragma once

#include "exe_graph/runtime/extended_kernel_context.h"

namespace gert {

class InferDataTypeContext : public ExtendedKernelContext {
 public:
  using ExtendedKernelContext::ExtendedKernelContext;

  KSAN_INPUT_GETTERS(ge::DataType, DataType, TypeOf)

  ge::DataType GetOutputDataType(size_t index) const { return TypeOf(node_.outputs.At(index)); }

  ge::graphStatus SetOutputDataType(size_t index, ge::DataType type) {
    Tensor* output = node_.outputs.At(index);
    if (output == nullptr) {
      return ge::GRAPH_PARAM_INVALID;
    }
    output->SetDataType(type);
    return ge::GRAPH_SUCCESS;
  }

 private:
  static ge::DataType TypeOf(const Tensor* tensor) {
    return tensor != nullptr ? tensor->GetDataType() : ge::DT_UNDEFINED;
  }
};

}  // namespace gert
