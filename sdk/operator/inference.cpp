// The types and shapes of outputs.
#include <algorithm>

#include "exe_graph/runtime/infer_datatype_context.h"
#include "exe_graph/runtime/infer_shape_context.h"
#include "sdk/operator/error.h"
#include "sdk/operator/node.h"

namespace ksan::op {
namespace {

template <typename Visit>
void ForEachOutput(Call& call, const Visit& visit) {
  for (size_t i = 0; i < call.outputs.size(); ++i) {
    for (size_t member = 0; member < call.outputs[i].size(); ++member) {
      visit(i, member, call.outputs[i][member]);
    }
  }
}

template <typename Context>
Node Run(const Operator& op, const Call& call, ge::graphStatus (*function)(Context*),
         const char* what) {
  Node node = MakeNode(op, call);
  // Inference is written for graphs, in which every output is there.
  node.outputs.is_absent.assign(node.outputs.tensors.size(), false);
  Context context(node);
  if (function != nullptr && function(&context) != ge::GRAPH_SUCCESS) {
    throw Error(ACLNN_ERR_INNER_INFERSHAPE_ERROR, "the {} inference of {} failed", what, op.name);
  }
  return node;
}

void InferTypes(const Operator& op, Call& call) {
  Node node = Run(op, call, op.functions.infer_type, "type");
  ForEachOutput(call, [&](size_t i, size_t member, Tensor& output) {
    if (output.type == ge::DT_UNDEFINED) {
      output.type = node.outputs.At(i, member)->GetDataType();
    }
  });
  // What is still open comes from the first combination that fits.
  const Combination& combination = op.combinations[MatchCombination(op, call)];
  ForEachOutput(call, [&](size_t i, size_t /*member*/, Tensor& output) {
    if (output.type == ge::DT_UNDEFINED) {
      output.type = combination.types[op.inputs.size() + i];
    }
  });
}

// An output that follows an input's shape, or that has its name and so is the same tensor.
std::optional<Dims> FollowedShape(const Operator& op, const Call& call, const Parameter& output,
                                  size_t member) {
  const bool follows = output.follows != "" && (output.follows_in == ops::FollowType::ALL ||
                                                output.follows_in == ops::FollowType::SHAPE);
  const size_t input = op.FindInput(follows ? output.follows : output.name);
  return input < op.inputs.size() && member < call.inputs[input].size()
             ? call.inputs[input][member].shape
             : std::nullopt;
}

void InferShapes(const Operator& op, Call& call) {
  Node node = Run(op, call, op.functions.infer_shape, "shape");
  ForEachOutput(call, [&](size_t i, size_t member, Tensor& output) {
    if (output.shape) {
      return;
    }
    const gert::Shape& inferred = node.outputs.At(i, member)->GetOriginShape();
    if (inferred.IsScalar()) {
      // The function may have left it alone.
      output.shape = FollowedShape(op, call, op.outputs[i], member);
    }
    if (!output.shape && op.functions.infer_shape != nullptr) {
      output.shape = Dims(&inferred[0], &inferred[0] + inferred.GetDimNum());
    }
    if (!output.shape || std::ranges::any_of(*output.shape, [](int64_t dim) { return dim < 0; })) {
      throw Error(ACLNN_ERR_PARAM_INVALID, "{} does not state the shape of its output {}", op.name,
                  op.outputs[i].name.GetString());
    }
  });
}

}  // namespace

void InferOutputs(const Operator& op, Call& call) {
  bool lacks_type = false;
  bool lacks_shape = false;
  ForEachOutput(call, [&](size_t /*i*/, size_t /*member*/, const Tensor& output) {
    lacks_type |= output.type == ge::DT_UNDEFINED;
    lacks_shape |= !output.shape;
  });
  if (lacks_type) {
    InferTypes(op, call);
  }
  if (lacks_shape) {
    InferShapes(op, call);
  }
}

}  // namespace ksan::op
