// A shape with its strides, and coordinates in it, as tuples.
#pragma once

#include "ksan/ascendc/utility.h"

namespace ksan {

template <typename T>
constexpr bool kIsTuple = false;
template <typename... Ts>
constexpr bool kIsTuple<std::tuple<Ts...>> = true;

template <typename T>
constexpr bool kIsKnownByType = false;
template <typename T, T value>
constexpr bool kIsKnownByType<std::integral_constant<T, value>> = true;
template <typename... Ts>
constexpr bool kIsKnownByType<std::tuple<Ts...>> = (kIsKnownByType<Ts> && ...);

template <typename Extents>
__aicore__ constexpr auto ProductOf(const Extents& extents) {
  if constexpr (kIsTuple<Extents>) {
    return std::apply([](const auto&... parts) { return (ProductOf(parts) * ... * 1); }, extents);
  } else {
    return extents;
  }
}

// Sums the axes from kAxis on. One number for several axes is split among them: the first varies
// fastest, and the last takes all that is left.
template <size_t kAxis = 0, typename Place, typename Extents, typename Steps>
__aicore__ constexpr auto IndexAt(const Place& place, const Extents& extents, const Steps& steps) {
  if constexpr (!kIsTuple<Extents>) {
    return place * steps;
  } else {
    constexpr size_t kAxes = std::tuple_size_v<Extents>;
    static_assert(std::tuple_size_v<Steps> == kAxes, "Crd2Idx needs a stride for each extent");
    const auto& extent = std::get<kAxis>(extents);
    const auto& step = std::get<kAxis>(steps);
    if constexpr (kIsTuple<Place>) {
      static_assert(std::tuple_size_v<Place> == kAxes,
                    "Crd2Idx needs a coordinate for each extent");
      const auto own = IndexAt(std::get<kAxis>(place), extent, step);
      if constexpr (kAxis + 1 == kAxes) {
        return own;
      } else {
        return own + IndexAt<kAxis + 1>(place, extents, steps);
      }
    } else if constexpr (kAxis + 1 == kAxes) {
      return IndexAt(place, extent, step);
    } else {
      return IndexAt(place % ProductOf(extent), extent, step) +
             IndexAt<kAxis + 1>(place / ProductOf(extent), extents, steps);
    }
  }
}

}  // namespace ksan

namespace AscendC {

template <typename... Extents>
using Shape = Std::tuple<Extents...>;
template <typename... Extents>
using Stride = Std::tuple<Extents...>;
template <typename... Places>
using Coord = Std::tuple<Places...>;

template <typename... Extents>
__aicore__ constexpr Shape<Extents...> MakeShape(const Extents&... extents) {
  return Shape<Extents...>(extents...);
}
template <typename... Extents>
__aicore__ constexpr Stride<Extents...> MakeStride(const Extents&... extents) {
  return Stride<Extents...>(extents...);
}
template <typename... Places>
__aicore__ constexpr Coord<Places...> MakeCoord(const Places&... places) {
  return Coord<Places...>(places...);
}

template <typename CoordType, typename ShapeType, typename StrideType>
__aicore__ constexpr auto Crd2Idx(const CoordType& coord, const ShapeType& shape,
                                  const StrideType& stride) {
  if constexpr (ksan::kIsKnownByType<Std::tuple<CoordType, ShapeType, StrideType>>) {
    return Std::Int<ksan::IndexAt(CoordType{}, ShapeType{}, StrideType{})>{};
  } else {
    return ksan::IndexAt(coord, shape, stride);
  }
}

template <typename ShapeType, typename StrideType>
struct Layout {
  __aicore__ constexpr Layout(const ShapeType& shape = {}, const StrideType& stride = {})
      : shape_(shape), stride_(stride) {}

  __aicore__ constexpr const Layout& layout() const { return *this; }
  __aicore__ constexpr const ShapeType& GetShape() const { return shape_; }
  __aicore__ constexpr const StrideType& GetStride() const { return stride_; }

  template <typename CoordType>
  __aicore__ constexpr auto operator()(const CoordType& coord) const {
    return Crd2Idx(coord, shape_, stride_);
  }

 private:
  ShapeType shape_;
  StrideType stride_;
};

template <typename ShapeType, typename StrideType>
__aicore__ constexpr auto MakeLayout(const ShapeType& shape, const StrideType& stride) {
  return Layout<ShapeType, StrideType>(shape, stride);
}

template <typename CoordType, typename ShapeType, typename StrideType>
__aicore__ constexpr auto Crd2Idx(const CoordType& coord,
                                  const Layout<ShapeType, StrideType>& layout) {
  return layout(coord);
}

template <typename T>
struct is_layout : std::false_type {};
template <typename ShapeType, typename StrideType>
struct is_layout<Layout<ShapeType, StrideType>> : std::true_type {};

}  // namespace AscendC
