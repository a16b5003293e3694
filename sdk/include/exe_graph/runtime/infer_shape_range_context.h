// Only the graph runtime infers ranges of shapes. Such functions compile, and ksan never calls
// them.
#pragma once

#include "exe_graph/runtime/extended_kernel_context.h"

namespace gert {

template <typename T>
class Range {
 public:
  Range() = default;
  explicit Range(T* both) : Range(both, both) {}
  Range(T* min, T* max) : min_(min), max_(max) {}

  T* GetMin() const { return min_; }
  T* GetMax() const { return max_; }
  void SetMin(T* min) { min_ = min; }
  void SetMax(T* max) { max_ = max; }

 private:
  T* min_ = nullptr;
  T* max_ = nullptr;
};

using TensorRange = Range<Tensor>;

class KSAN_OPERATOR_API InferShapeRangeContext : public ExtendedKernelContext {
 public:
  using ExtendedKernelContext::ExtendedKernelContext;

  KSAN_INPUT_GETTERS(const Range<Shape>*, ShapeRange, Refuse<Shape>)
  KSAN_INPUT_GETTERS(const TensorRange*, TensorRange, Refuse<Tensor>)

  Range<Shape>* GetOutputShapeRange(size_t index) { return Refuse<Shape>(node_.outputs.At(index)); }

 private:
  static void ReportUnsupported();

  template <typename T>
  static Range<T>* Refuse(const Tensor* /*tensor*/) {
    ReportUnsupported();
    return nullptr;
  }
};

}  // namespace gert
