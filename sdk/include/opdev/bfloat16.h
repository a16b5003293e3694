// The upper half of a float, for host code. Conversions to it round to the nearest value, with ties
// to even; conversions from it and the functions of <cmath> go through float.
#pragma once

#include "opdev/fp16_t.h"

namespace op {

struct bfloat16 {
  struct from_bits_t {};
  static constexpr from_bits_t from_bits() { return {}; }

  uint16_t value;

  constexpr bfloat16() : value(0) {}
  constexpr bfloat16(uint16_t bits, from_bits_t) : value(bits) {}
  template <typename T, typename = decltype(static_cast<float>(std::declval<const T&>()))>
  bfloat16(const T& number) : bfloat16(round_to_bfloat16(static_cast<float>(number))) {}

  static bfloat16 round_to_bfloat16(float number) {
    uint32_t bits = 0x7fc00000;
    if (!std::isnan(number)) {
      std::memcpy(&bits, &number, sizeof bits);
    }
    const uint32_t rest = bits & 0xffff;
    const uint32_t kept = bits >> 16;
    const bool up = rest > 0x8000 || (rest == 0x8000 && kept % 2 == 1);
    return {static_cast<uint16_t>(kept + up), from_bits()};
  }

  operator float() const {
    const uint32_t bits = static_cast<uint32_t>(value) << 16;
    float number = 0;
    std::memcpy(&number, &bits, sizeof number);
    return number;
  }

  static constexpr bfloat16 epsilon() { return {0x3c00, from_bits()}; }
  static constexpr bfloat16 highest() { return {0x7f7f, from_bits()}; }
  static constexpr bfloat16 lowest() { return {0xff7f, from_bits()}; }
  static constexpr bfloat16 min_positive_normal() { return {0x0080, from_bits()}; }

  bfloat16 operator-() const { return {static_cast<uint16_t>(value ^ 0x8000), from_bits()}; }
  bfloat16& operator+=(bfloat16 other) { return *this = float(*this) + float(other); }
  bfloat16& operator-=(bfloat16 other) { return *this = float(*this) - float(other); }
  bfloat16& operator*=(bfloat16 other) { return *this = float(*this) * float(other); }
  bfloat16& operator/=(bfloat16 other) { return *this = float(*this) / float(other); }

  friend bfloat16 operator+(bfloat16 a, bfloat16 b) { return a += b; }
  friend bfloat16 operator-(bfloat16 a, bfloat16 b) { return a -= b; }
  friend bfloat16 operator*(bfloat16 a, bfloat16 b) { return a *= b; }
  friend bfloat16 operator/(bfloat16 a, bfloat16 b) { return a /= b; }
};

}  // namespace op

// Without this, the limits of the type would all be zero.
namespace std {
template <>
struct numeric_limits<op::bfloat16> : numeric_limits<float> {
 private:
  static constexpr op::bfloat16 Of(uint16_t bits) { return {bits, op::bfloat16::from_bits()}; }

 public:
  static constexpr bool is_iec559 = false;
  static constexpr int digits = 8;
  static constexpr int digits10 = 2;
  static constexpr int max_digits10 = 4;

  static constexpr op::bfloat16 min() { return op::bfloat16::min_positive_normal(); }
  static constexpr op::bfloat16 max() { return op::bfloat16::highest(); }
  static constexpr op::bfloat16 lowest() { return op::bfloat16::lowest(); }
  static constexpr op::bfloat16 epsilon() { return op::bfloat16::epsilon(); }
  static constexpr op::bfloat16 round_error() { return Of(0x3f00); }
  static constexpr op::bfloat16 infinity() { return Of(0x7f80); }
  static constexpr op::bfloat16 quiet_NaN() { return Of(0x7fc0); }
  static constexpr op::bfloat16 signaling_NaN() { return Of(0x7fa0); }
  static constexpr op::bfloat16 denorm_min() { return Of(0x0001); }
};
}  // namespace std
