// Conversions of one number between floats and integers, in every rounding mode.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "runtime/numeric/float16.h"

namespace ksan::runtime {

inline float RoundToIntegral(float value, Rounding rounding) {
  switch (rounding) {
    case Rounding::kFloor:
      return std::floor(value);
    case Rounding::kCeil:
      return std::ceil(value);
    case Rounding::kNearestAway:
      return std::round(value);
    case Rounding::kTruncate:
      return std::trunc(value);
    default:
      return __builtin_elementwise_roundeven(value);
  }
}

// Gives 0 for a NaN.
template <typename T>
T SaturateTo(float integral) {
  constexpr T kMax = std::numeric_limits<T>::max();
  constexpr auto kLowest = static_cast<float>(std::numeric_limits<T>::min());
  constexpr float kBeyond = static_cast<float>(T{1} << (std::numeric_limits<T>::digits - 1)) * 2;
  if (std::isnan(integral)) {
    return 0;
  }
  return integral >= kBeyond ? kMax : static_cast<T>(std::max(integral, kLowest));
}

// The low 64 bits. Gives 0 for an infinity or a NaN.
inline uint64_t LowBits(float integral) {
  if (!std::isfinite(integral)) {
    return 0;
  }
  const auto magnitude = static_cast<uint64_t>(std::fmod(std::fabs(integral), 0x1p64F));
  return integral < 0 ? -magnitude : magnitude;
}

inline float IntegerToFloat(int64_t value, Rounding rounding) {
  constexpr int kDigits = std::numeric_limits<float>::digits;
  const uint64_t magnitude = value < 0 ? -static_cast<uint64_t>(value) : value;
  const int dropped = std::max(static_cast<int>(std::bit_width(magnitude)) - kDigits, 0);
  const auto rounded =
      static_cast<float>(ShiftRounding(magnitude, dropped, value < 0, rounding) << dropped);
  return value < 0 ? -rounded : rounded;
}

}  // namespace ksan::runtime
