// Type traits and integer helpers.
#pragma once

#include <tuple>
#include <type_traits>
#include <utility>

#include "ksan/intrinsics/scalar.h"
#include "ksan/intrinsics/types.h"

namespace AscendC {

using TrueType = std::true_type;
using FalseType = std::false_type;

template <typename T, typename U>
struct IsSameType : std::is_same<T, U> {};

template <bool condition, typename IfTrue, typename IfFalse>
struct Conditional : std::conditional<condition, IfTrue, IfFalse> {};

template <typename T>
struct SizeOfBits : std::integral_constant<uint32_t, ksan::kBitsOf<T>> {};

template <typename T>
using PrimT = T;

template <typename... Ts>
__aicore__ constexpr auto MakeTuple(Ts... values) {
  return std::tuple<Ts...>(values...);
}

__aicore__ constexpr uint32_t DivCeil(uint32_t a, uint32_t b) { return (a + b - 1) / b; }
__aicore__ constexpr uint32_t AlignUp(uint32_t a, uint32_t b) { return DivCeil(a, b) * b; }
__aicore__ constexpr int32_t CeilDivision(int32_t num1, int32_t num2) {
  return num2 == 0 ? 0 : (num1 + num2 - 1) / num2;
}

__aicore__ constexpr uint32_t Ceil(uint32_t a, uint32_t b) { return DivCeil(a, b); }
template <typename T, typename = std::enable_if_t<std::is_integral_v<T>>>
__aicore__ constexpr T Ceil(T num1, T num2) {
  return (num1 + num2 - 1) / num2;
}
template <typename T>
__aicore__ constexpr T CeilAlign(T num1, T num2) {
  return Ceil(num1, num2) * num2;
}

// The kernel language's subset of the standard library.
namespace Std {

// NOLINTBEGIN(misc-unused-using-decls)
using std::add_const, std::add_const_t, std::add_cv, std::add_cv_t, std::add_volatile,
    std::add_volatile_t, std::add_pointer, std::add_pointer_t, std::add_lvalue_reference,
    std::add_lvalue_reference_t, std::add_rvalue_reference, std::add_rvalue_reference_t;
using std::bool_constant, std::false_type, std::integral_constant, std::true_type;
using std::conditional, std::conditional_t, std::enable_if, std::enable_if_t;
using std::forward, std::move, std::index_sequence, std::make_index_sequence;
using std::get, std::make_tuple, std::tuple, std::tuple_element, std::tuple_size;
using std::is_array, std::is_base_of, std::is_base_of_v, std::is_const, std::is_convertible,
    std::is_floating_point, std::is_floating_point_v, std::is_integral, std::is_integral_v,
    std::is_pointer, std::is_reference, std::is_same, std::is_same_v, std::is_void;
using std::remove_const, std::remove_const_t, std::remove_cv, std::remove_cv_t, std::remove_pointer,
    std::remove_pointer_t, std::remove_reference, std::remove_reference_t, std::remove_volatile,
    std::remove_volatile_t;
// NOLINTEND(misc-unused-using-decls)

template <size_t value>
using Int = integral_constant<size_t, value>;

template <typename T, typename U>
__aicore__ constexpr T min(T a, U b) {
  static_assert(std::is_same_v<T, U>, "Std::min takes two values of one type");
  return b < a ? b : a;
}

template <typename T, typename U>
__aicore__ constexpr T max(T a, U b) {
  static_assert(std::is_same_v<T, U>, "Std::max takes two values of one type");
  return a < b ? b : a;
}

template <typename T>
__aicore__ constexpr T abs(T src) {
  return ksan::scalar_math::abs(src);
}

// An integer's root is rounded down.
template <typename T>
__aicore__ inline T sqrt(T src) {
  return static_cast<T>(ksan::scalar_math::sqrt(src));
}

}  // namespace Std
}  // namespace AscendC
