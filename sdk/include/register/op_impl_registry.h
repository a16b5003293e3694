// IMPL_OP and its kin: an operator's host functions, registered apart from its OpDef.
#pragma once

#include <initializer_list>

#include "exe_graph/runtime/infer_datatype_context.h"
#include "exe_graph/runtime/infer_shape_context.h"
#include "exe_graph/runtime/infer_shape_range_context.h"
#include "exe_graph/runtime/tiling_context.h"
#include "exe_graph/runtime/tiling_parse_context.h"
#include "graph/ascend_string.h"
#include "ksan/operator/registry.h"

namespace gert {

enum TilingPlacement { TILING_ON_HOST, TILING_ON_AICPU };

class OpImplRegisterV2 {
 public:
  using InferShapeKernelFunc = ge::graphStatus (*)(InferShapeContext*);
  using InferShapeRangeKernelFunc = ge::graphStatus (*)(InferShapeRangeContext*);
  using InferDataTypeKernelFunc = ge::graphStatus (*)(InferDataTypeContext*);
  using TilingKernelFunc = ge::graphStatus (*)(TilingContext*);
  using TilingParseFunc = ge::graphStatus (*)(TilingParseContext*);

  OpImplRegisterV2(ksan::op::Registry& registry, const char* op) {
    registry.implementations.push_back({op, ksan::op::Functions()});
    functions_ = &registry.implementations.back().functions;
  }

  OpImplRegisterV2& InferShape(InferShapeKernelFunc function) {
    functions_->infer_shape = function;
    return *this;
  }
  OpImplRegisterV2& InferDataType(InferDataTypeKernelFunc function) {
    functions_->infer_type = function;
    return *this;
  }
  OpImplRegisterV2& Tiling(TilingKernelFunc function, size_t /*max_tiling_data_size*/ = 0) {
    functions_->tiling = function;
    return *this;
  }

  template <typename CompileInfo>
  OpImplRegisterV2& TilingParse(TilingParseFunc function) {
    functions_->tiling_parse = function;
    functions_->make_compile_info = []() -> std::shared_ptr<void> {
      return std::make_shared<CompileInfo>();
    };
    return *this;
  }

  OpImplRegisterV2& InputsDataDependency(std::initializer_list<int32_t> inputs) {
    functions_->inputs_read_by_host.insert(functions_->inputs_read_by_host.end(), inputs);
    return *this;
  }
  OpImplRegisterV2& TilingInputsDataDependency(
      std::initializer_list<int32_t> inputs,
      std::initializer_list<TilingPlacement> /*places*/ = {}) {
    return InputsDataDependency(inputs);
  }

  // These concern the graph runtime alone.
  OpImplRegisterV2& InferShapeRange(InferShapeRangeKernelFunc /*function*/) { return *this; }
  OpImplRegisterV2& OutputShapeDependOnCompute(std::initializer_list<int32_t> /*outputs*/) {
    return *this;
  }

 private:
  ksan::op::Functions* functions_;
};

}  // namespace gert

#define IMPL_OP(op_type)                              \
  static ::gert::OpImplRegisterV2 KSAN_REGISTRATION = \
      ::gert::OpImplRegisterV2(::ksan::op::ThisRegistry(), #op_type)
#define IMPL_OP_OPTILING(op_type) IMPL_OP(op_type)
#define IMPL_OP_INFERSHAPE(op_type) IMPL_OP(op_type)
