// Shape inference for an element-wise operator.
#pragma once

#include "register/op_impl_registry.h"

namespace Ops {
namespace Base {

// Every output has the first input's shape.
inline ge::graphStatus InferShape4Elewise(gert::InferShapeContext* context) {
  const gert::Shape* input = context->GetInputShape(0);
  if (input == nullptr) {
    return ge::GRAPH_FAILED;
  }
  for (size_t i = 0; i < context->GetComputeNodeOutputNum(); ++i) {
    *context->GetOutputShape(i) = *input;
  }
  return ge::GRAPH_SUCCESS;
}

}  // namespace Base
}  // namespace Ops
