// A shape with its strides, as tuples.
#pragma once

#include "ksan/ascendc/utility.h"

namespace AscendC {

template <typename... Extents>
using Shape = Std::tuple<Extents...>;
template <typename... Extents>
using Stride = Std::tuple<Extents...>;

template <typename... Extents>
__aicore__ constexpr Shape<Extents...> MakeShape(const Extents&... extents) {
  return Shape<Extents...>(extents...);
}
template <typename... Extents>
__aicore__ constexpr Stride<Extents...> MakeStride(const Extents&... extents) {
  return Stride<Extents...>(extents...);
}

template <typename ShapeType, typename StrideType>
struct Layout {
  __aicore__ constexpr Layout(const ShapeType& shape = {}, const StrideType& stride = {})
      : shape_(shape), stride_(stride) {}

  __aicore__ constexpr const Layout& layout() const { return *this; }
  __aicore__ constexpr const ShapeType& GetShape() const { return shape_; }
  __aicore__ constexpr const StrideType& GetStride() const { return stride_; }

 private:
  ShapeType shape_;
  StrideType stride_;
};

template <typename ShapeType, typename StrideType>
__aicore__ constexpr auto MakeLayout(const ShapeType& shape, const StrideType& stride) {
  return Layout<ShapeType, StrideType>(shape, stride);
}

template <typename T>
struct is_layout : std::false_type {};
template <typename ShapeType, typename StrideType>
struct is_layout<Layout<ShapeType, StrideType>> : std::true_type {};

}  // namespace AscendC
