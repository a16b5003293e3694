// What every host function of an operator can ask. A missing tensor is a null pointer.
#pragma once

#include "exe_graph/runtime/compute_node_info.h"

namespace gert {

class ExtendedKernelContext {
 public:
  explicit ExtendedKernelContext(ksan::op::Node& node) : node_(node), info_(node) {}

  const ComputeNodeInfo* GetComputeNodeInfo() const { return &info_; }
  const char* GetNodeType() const { return node_.type; }
  const char* GetNodeName() const { return node_.type; }
  const RuntimeAttrs* GetAttrs() const { return &node_.attributes; }
  size_t GetComputeNodeInputNum() const { return info_.GetInputsNum(); }
  size_t GetComputeNodeOutputNum() const { return info_.GetOutputsNum(); }

  const AnchorInstanceInfo* GetIrInputInstanceInfo(size_t ir_index) const {
    return node_.inputs.Parameter(ir_index);
  }
  const AnchorInstanceInfo* GetIrOutputInstanceInfo(size_t ir_index) const {
    return node_.outputs.Parameter(ir_index);
  }
  const CompileTimeTensorDesc* GetOutputDesc(size_t index) const {
    return node_.outputs.DescAt(index);
  }
  const CompileTimeTensorDesc* GetInputDesc(size_t index) const {
    return node_.inputs.DescAt(index);
  }

// Declares the ways to name an input by its IR index, each giving `view` of its tensor.
#define KSAN_IR_INPUT_GETTERS(Result, What, view)                      \
  Result GetRequiredInput##What(size_t ir_index) const {               \
    return view(node_.inputs.At(ir_index, 0));                         \
  }                                                                    \
  Result GetOptionalInput##What(size_t ir_index) const {               \
    return view(node_.inputs.At(ir_index, 0));                         \
  }                                                                    \
  Result GetDynamicInput##What(size_t ir_index, size_t member) const { \
    return view(node_.inputs.At(ir_index, member));                    \
  }

#define KSAN_INPUT_GETTERS(Result, What, view)                                       \
  Result GetInput##What(size_t index) const { return view(node_.inputs.At(index)); } \
  KSAN_IR_INPUT_GETTERS(Result, What, view)

  KSAN_IR_INPUT_GETTERS(const CompileTimeTensorDesc*, Desc, Itself)

 protected:
  static const Tensor* Itself(const Tensor* tensor) { return tensor; }

  ksan::op::Node& node_;

 private:
  ComputeNodeInfo info_;
};

}  // namespace gert
