// Rounding for tiling code. A divisor of 0 leaves the dividend, and aligns to 0.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace Ops {
namespace Base {

template <typename T>
using IfInteger = typename std::enable_if<std::is_integral<T>::value, T>::type;

template <typename T>
IfInteger<T> FloorDiv(T dividend, T divisor) {
  return dividend / (divisor != 0 ? divisor : 1);
}

template <typename T>
IfInteger<T> CeilDiv(T dividend, T divisor) {
  const bool rounds_up = divisor != 0 && dividend % divisor != 0 && (dividend > 0) == (divisor > 0);
  return FloorDiv(dividend, divisor) + (rounds_up ? 1 : 0);
}

template <typename T>
IfInteger<T> FloorAlign(T value, T unit) {
  return FloorDiv(value, unit) * unit;
}

// Saturates.
template <typename T>
IfInteger<T> CeilAlign(T value, T unit) {
  T aligned = 0;
  return __builtin_mul_overflow(CeilDiv(value, unit), unit, &aligned)
             ? std::numeric_limits<T>::max()
             : aligned;
}

template <typename T>
bool IsFloatEqual(T first, T second) {
  return first == second || std::abs(first - second) <= std::numeric_limits<T>::epsilon();
}

}  // namespace Base
}  // namespace Ops
