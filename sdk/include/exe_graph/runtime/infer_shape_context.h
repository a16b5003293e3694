// What a shape inference function is given.
#pragma once

#include "exe_graph/runtime/extended_kernel_context.h"

namespace gert {

class InferShapeContext : public ExtendedKernelContext {
 public:
  using ExtendedKernelContext::ExtendedKernelContext;

  KSAN_INPUT_GETTERS(const Shape*, Shape, ShapeOf)
  KSAN_INPUT_GETTERS(const Tensor*, Tensor, Itself)

  Shape* GetOutputShape(size_t index) { return ShapeOf(node_.outputs.At(index)); }

 private:
  static Shape* ShapeOf(Tensor* tensor) {
    return tensor != nullptr ? &tensor->MutableOriginShape() : nullptr;
  }
};

}  // namespace gert
