// One call of an operator. An IR index counts the OpDef's parameters. A plain index counts places:
// a list has one for each member, and as in aclnn an absent optional tensor keeps its own.
#pragma once

#include <vector>

#include "exe_graph/runtime/runtime_attrs.h"
#include "exe_graph/runtime/tensor.h"

namespace gert {

class AnchorInstanceInfo {
 public:
  AnchorInstanceInfo(size_t start, size_t count) : start_(start), count_(count) {}

  size_t GetInstanceStart() const { return start_; }
  size_t GetInstanceNum() const { return count_; }

 private:
  size_t start_;
  size_t count_;
};

}  // namespace gert

namespace ksan {
namespace op {

// The inputs, or the outputs.
struct NodeSide {
  std::vector<gert::Tensor> tensors;
  std::vector<gert::AnchorInstanceInfo> parameters;
  std::vector<bool> is_absent;  // By place.

  gert::Tensor* At(size_t index) {
    return index < tensors.size() && !is_absent[index] ? &tensors[index] : nullptr;
  }

  // Even an absent tensor has a type and a format.
  const gert::CompileTimeTensorDesc* DescAt(size_t index) const {
    return index < tensors.size() ? &tensors[index] : nullptr;
  }

  const gert::AnchorInstanceInfo* Parameter(size_t ir_index) const {
    return ir_index < parameters.size() ? &parameters[ir_index] : nullptr;
  }

  gert::Tensor* At(size_t ir_index, size_t member) {
    const gert::AnchorInstanceInfo* parameter = Parameter(ir_index);
    return parameter != nullptr && member < parameter->GetInstanceNum()
               ? At(parameter->GetInstanceStart() + member)
               : nullptr;
  }
};

struct Node {
  const char* type = "";
  NodeSide inputs;
  NodeSide outputs;
  gert::RuntimeAttrs attributes;
};

}  // namespace op
}  // namespace ksan

namespace gert {

class ComputeNodeInfo {
 public:
  explicit ComputeNodeInfo(ksan::op::Node& node) : node_(node) {}

  const char* GetNodeType() const { return node_.type; }
  const char* GetNodeName() const { return node_.type; }
  const RuntimeAttrs* GetAttrs() const { return &node_.attributes; }
  size_t GetIrInputsNum() const { return node_.inputs.parameters.size(); }
  size_t GetIrOutputsNum() const { return node_.outputs.parameters.size(); }
  size_t GetInputsNum() const { return node_.inputs.tensors.size(); }
  size_t GetOutputsNum() const { return node_.outputs.tensors.size(); }

  const AnchorInstanceInfo* GetInputInstanceInfo(size_t ir_index) const {
    return node_.inputs.Parameter(ir_index);
  }
  const AnchorInstanceInfo* GetOutputInstanceInfo(size_t ir_index) const {
    return node_.outputs.Parameter(ir_index);
  }
  const CompileTimeTensorDesc* GetInputTdInfo(size_t index) const {
    return node_.inputs.DescAt(index);
  }
  const CompileTimeTensorDesc* GetOutputTdInfo(size_t index) const {
    return node_.outputs.DescAt(index);
  }

 private:
  ksan::op::Node& node_;
};

}  // namespace gert
