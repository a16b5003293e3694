// A pointer into GM with five extents and five strides, which count elements.
#pragma once

#include "ksan/pto/types.h"

namespace ksan::tiles {

// Takes a value for each DYNAMIC entry of `fixed`, or all five, or none.
template <int64_t... kFixed, typename... Values>
AICORE inline void FillDynamic(int64_t (&to)[5], Values... values) {
  constexpr size_t kCount = sizeof...(Values);
  static_assert(kCount == 0 || kCount == 5 || kCount == ((kFixed == pto::DYNAMIC) + ...),
                "a Shape or a Stride takes one value for each DYNAMIC entry, or all five");
  const int64_t given[] = {static_cast<int64_t>(values)..., 1};
  size_t at = 0;
  size_t next = 0;
  ((to[at++] = kFixed != pto::DYNAMIC ? kFixed : given[next],
    next += kCount == 5 || (kCount != 0 && kFixed == pto::DYNAMIC)),
   ...);
}

template <typename... Values>
using IfNumbers = std::enable_if_t<(std::is_convertible_v<Values, int64_t> && ...), int>;

AICORE constexpr int64_t Times(int64_t a, int64_t b) {
  return a == pto::DYNAMIC || b == pto::DYNAMIC ? pto::DYNAMIC : a * b;
}
AICORE constexpr int64_t Over(int64_t a, int64_t b) { return a == pto::DYNAMIC ? a : a / b; }

// Entry `at` of the shape, or of the strides, of a dense matrix.
template <typename T>
AICORE constexpr int64_t MatrixExtent(int at, int64_t rows, int64_t columns, pto::Layout layout) {
  constexpr int64_t kC0 = pto::C0_SIZE_BYTE / sizeof(T);
  const int64_t plain[] = {1, 1, 1, rows, columns};
  const int64_t boxed[] = {1, Over(columns, kC0), Over(rows, 16), 16, kC0};
  return layout == pto::Layout::NZ ? boxed[at] : plain[at];
}
template <typename T>
AICORE constexpr int64_t MatrixStride(int at, int64_t rows, int64_t columns, pto::Layout layout) {
  constexpr int64_t kC0 = pto::C0_SIZE_BYTE / sizeof(T);
  const int64_t all = Times(rows, columns);
  const int64_t strides[][5] = {{all, all, all, columns, 1},
                                {all, all, all, 1, rows},
                                {all, Times(rows, kC0), 16 * kC0, kC0, 1}};
  return strides[static_cast<int>(layout)][at];
}

}  // namespace ksan::tiles

namespace pto {

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define KSAN_FIVE_VALUES(Name, fixed, field, Matrix, entry)                                    \
  template <int64_t k0 = DYNAMIC, int64_t k1 = DYNAMIC, int64_t k2 = DYNAMIC,                  \
            int64_t k3 = DYNAMIC, int64_t k4 = DYNAMIC>                                        \
  struct Name {                                                                                \
    static constexpr int64_t fixed[] = {k0, k1, k2, k3, k4};                                   \
    template <typename... Values, ksan::tiles::IfNumbers<Values...> = 0>                       \
    AICORE Name(Values... values) {                                                            \
      ksan::tiles::FillDynamic<k0, k1, k2, k3, k4>(field, values...);                          \
    }                                                                                          \
    int64_t field[5];                                                                          \
  };                                                                                           \
  template <typename T, int64_t kRows = DYNAMIC, int64_t kCols = DYNAMIC,                      \
            Layout kLayout = Layout::ND>                                                       \
  struct Matrix : Name<entry<T>(0, kRows, kCols, kLayout), entry<T>(1, kRows, kCols, kLayout), \
                       entry<T>(2, kRows, kCols, kLayout), entry<T>(3, kRows, kCols, kLayout), \
                       entry<T>(4, kRows, kCols, kLayout)> {                                   \
    using Parent = typename Matrix::Name;                                                      \
    using Parent::Parent;                                                                      \
    AICORE Matrix() {}                                                                         \
    AICORE Matrix(int64_t rows, int64_t columns)                                               \
        : Parent(entry<T>(0, rows, columns, kLayout), entry<T>(1, rows, columns, kLayout),     \
                 entry<T>(2, rows, columns, kLayout), entry<T>(3, rows, columns, kLayout),     \
                 entry<T>(4, rows, columns, kLayout)) {}                                       \
  };
// NOLINTEND(bugprone-macro-parentheses)

KSAN_FIVE_VALUES(Shape, staticShape, shape, TileShape2D, ksan::tiles::MatrixExtent)
KSAN_FIVE_VALUES(Stride, staticStride, stride, BaseShape2D, ksan::tiles::MatrixStride)
#undef KSAN_FIVE_VALUES

template <typename Element, typename Extents, typename Strides, Layout kLayout = Layout::ND>
struct GlobalTensor {
  using Shape = Extents;
  using Stride = Strides;
  using RawDType = Element;
  using DType = __gm__ Element;

  static constexpr Layout layout = kLayout;
  static constexpr const int64_t (&staticShape)[5] = Shape::staticShape;
  static constexpr const int64_t (&staticStride)[5] = Stride::staticStride;

  AICORE GlobalTensor() {}
  AICORE GlobalTensor(DType* data, const Shape& shape = {}, const Stride& stride = {})
      : data_(data), shape_(shape), stride_(stride) {}

  AICORE DType* data() const { return data_; }
  AICORE void SetAddr(DType* data) { data_ = data; }

  AICORE int64_t GetShape(int at) const { return Entry(staticShape, shape_.shape, at); }
  AICORE int64_t GetStride(int at) const { return Entry(staticStride, stride_.stride, at); }
  template <int kAt>
  AICORE static constexpr int64_t GetShape() {
    static_assert(staticShape[kAt] != DYNAMIC, "this extent is known only at run time");
    return staticShape[kAt];
  }
  template <int kAt>
  AICORE static constexpr int64_t GetStride() {
    static_assert(staticStride[kAt] != DYNAMIC, "this stride is known only at run time");
    return staticStride[kAt];
  }

  template <int... kAt, typename... Values>
  AICORE void SetShape(Values... values) {
    static_assert(((staticShape[kAt] == DYNAMIC) && ...), "this extent is not DYNAMIC");
    ((shape_.shape[kAt] = values), ...);
  }
  template <int... kAt, typename... Values>
  AICORE void SetStride(Values... values) {
    static_assert(((staticStride[kAt] == DYNAMIC) && ...), "this stride is not DYNAMIC");
    ((stride_.stride[kAt] = values), ...);
  }

 private:
  AICORE static int64_t Entry(const int64_t (&fixed)[5], const int64_t (&given)[5], int at) {
    if (!ksan::CheckRange("the dimension", at, 0, 4)) {
      return -1;
    }
    return fixed[at] != DYNAMIC ? fixed[at] : given[at];
  }

  DType* data_ = nullptr;
  Shape shape_;
  Stride stride_;
};

template <typename T>
struct is_global : std::false_type {};
template <typename Element, typename Extents, typename Strides, Layout kLayout>
struct is_global<GlobalTensor<Element, Extents, Strides, kLayout>> : std::true_type {};
template <typename T>
inline constexpr bool is_global_data_v = is_global<std::remove_const_t<T>>::value;

}  // namespace pto
