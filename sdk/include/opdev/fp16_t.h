// IEEE binary16 for host code, whose compiler may have no such type. Conversions round to the
// nearest value, with ties to even.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>
#include <utility>

namespace op {

struct tagFp16 {
  uint16_t val;

  constexpr tagFp16() : val(0) {}
  // The one constructor that takes bits. Assigning a uint16_t converts its value.
  constexpr tagFp16(const uint16_t& bits) : val(bits) {}
  template <typename T, typename = decltype(static_cast<double>(std::declval<const T&>()))>
  tagFp16(const T& number) : val(Round(static_cast<double>(number))) {}

  template <typename T, typename = typename std::enable_if<std::is_arithmetic<T>::value>::type>
  tagFp16& operator=(T number) {
    val = Round(static_cast<double>(number));
    return *this;
  }

  // Reference computations call this in their innermost loops.
  float toFloat() const {
    const uint32_t magnitude = val & kMagnitude;
    const uint32_t sign = static_cast<uint32_t>(val & kSign) << 16;
    if (magnitude < kSmallestNormal) {
      return static_cast<float>(magnitude) / (sign != 0 ? -16777216.0F : 16777216.0F);
    }
    const uint32_t added_bias = magnitude < kInfinity ? 127 - 15 : 255 - 31;
    const uint32_t bits = sign | ((magnitude << 13) + (added_bias << 23));
    float number = 0;
    std::memcpy(&number, &bits, sizeof number);
    return number;
  }
  double toDouble() const { return toFloat(); }
  int8_t toInt8() const { return *this; }
  uint8_t toUInt8() const { return *this; }
  int16_t toInt16() const { return *this; }
  uint16_t toUInt16() const { return *this; }
  int32_t toInt32() const { return *this; }
  uint32_t toUInt32() const { return *this; }

  operator float() const { return toFloat(); }
  operator double() const { return toFloat(); }
  operator bool() const { return val != 0; }
  // Saturates. A NaN counts as the infinity of its sign.
  template <typename T, typename = typename std::enable_if<std::is_integral<T>::value>::type>
  operator T() const {
    using Limits = std::numeric_limits<T>;
    const double rounded = std::nearbyint(toDouble());
    if (rounded > static_cast<double>(Limits::min()) &&
        rounded < static_cast<double>(Limits::max())) {
      return static_cast<T>(rounded);
    }
    return std::signbit(rounded) || rounded == 0 ? Limits::min() : Limits::max();
  }

  // 1 or -1 for an infinity, and otherwise 0.
  int IsInf() const { return val == kInfinity ? 1 : val == (kSign | kInfinity) ? -1 : 0; }

  tagFp16 operator+(tagFp16 other) const { return toDouble() + other.toDouble(); }
  tagFp16 operator-(tagFp16 other) const { return toDouble() - other.toDouble(); }
  tagFp16 operator*(tagFp16 other) const { return toDouble() * other.toDouble(); }
  // As in the vendor's type, no quotient is a NaN: an infinity counts as 2^16, and a zero divisor
  // gives the largest number. Programs rely on it when they divide rand() by RAND_MAX in this type.
  tagFp16 operator/(tagFp16 other) const {
    if ((other.val & kMagnitude) == 0) {
      return static_cast<uint16_t>(((val ^ other.val) & kSign) | kLargest);
    }
    return AsFinite() / other.AsFinite();
  }
  tagFp16& operator+=(tagFp16 other) { return *this = *this + other; }
  tagFp16& operator-=(tagFp16 other) { return *this = *this - other; }
  tagFp16& operator*=(tagFp16 other) { return *this = *this * other; }
  tagFp16& operator/=(tagFp16 other) { return *this = *this / other; }

  bool operator==(tagFp16 other) const { return toFloat() == other.toFloat(); }
  bool operator!=(tagFp16 other) const { return toFloat() != other.toFloat(); }
  bool operator<(tagFp16 other) const { return toFloat() < other.toFloat(); }
  bool operator<=(tagFp16 other) const { return toFloat() <= other.toFloat(); }
  bool operator>(tagFp16 other) const { return toFloat() > other.toFloat(); }
  bool operator>=(tagFp16 other) const { return toFloat() >= other.toFloat(); }

 private:
  enum : uint16_t {
    kSign = 0x8000,
    kMagnitude = 0x7fff,
    kInfinity = 0x7c00,
    kLargest = 0x7bff,
    kSmallestNormal = 0x0400
  };

  // Reads the highest exponent as an ordinary one.
  double AsFinite() const {
    if ((val & kMagnitude) < kInfinity) {
      return toDouble();
    }
    return 2 * tagFp16(static_cast<uint16_t>(val - kSmallestNormal)).toDouble();
  }

  static uint16_t Round(double number) {
    const int sign = std::signbit(number) ? kSign : 0;
    if (std::isnan(number)) {
      return static_cast<uint16_t>(sign | kMagnitude);
    }
    // 2^16 would have the bits of infinity.
    const double magnitude = std::min(std::fabs(number), 65536.0);
    const int exponent = std::max(std::ilogb(magnitude), -14);
    const long significand = std::lrint(std::ldexp(magnitude, 10 - exponent));
    // The significand's leading bit, and any carry out of it, add to the exponent field.
    return static_cast<uint16_t>(sign | (((exponent + 14) << 10) + significand));
  }
};

using fp16_t = tagFp16;

}  // namespace op

// Programs call these by their qualified names. As templates, they leave other types' calls alone.
namespace std {
template <typename T, typename enable_if<is_same<T, op::fp16_t>::value, int>::type = 0>
bool isnan(T number) {
  return isnan(number.toFloat());
}
template <typename T, typename enable_if<is_same<T, op::fp16_t>::value, int>::type = 0>
float abs(T number) {
  return fabs(number.toFloat());
}
}  // namespace std
