// The element types by their definitions, in long double arithmetic, which holds each exactly.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>
#include <random>

#include "kernel_operator.h"

namespace test {

using Number = long double;
using AscendC::RoundMode;

inline Number RoundToInteger(Number value, RoundMode mode) {
  switch (mode) {
    case RoundMode::CAST_FLOOR:
      return std::floor(value);
    case RoundMode::CAST_CEIL:
      return std::ceil(value);
    case RoundMode::CAST_ROUND:
      return std::round(value);
    case RoundMode::CAST_TRUNC:
      return std::trunc(value);
    case RoundMode::CAST_ODD:
      return value == std::floor(value) ? value : 2 * std::floor(value / 2) + 1;
    default:
      return std::nearbyint(value);
  }
}

struct Format {
  int bits;
  int fraction_bits;  // 0 for an integer.
  bool is_signed = true;

  int bias() const { return (1 << (bits - fraction_bits - 2)) - 1; }

  Number Largest() const {
    return fraction_bits == 0 ? std::ldexp(1.0L, bits - is_signed) - 1
                              : std::ldexp(2 - std::ldexp(1.0L, -fraction_bits), bias());
  }

  // The distance between floats near `value`.
  Number Step(Number value) const {
    return std::ldexp(1.0L, std::max(std::ilogb(value), 1 - bias()) - fraction_bits);
  }

  // What a conversion gives: integers saturate, and floats overflow as IEEE 754 says.
  Number Round(Number value, RoundMode mode = RoundMode::CAST_RINT) const {
    if (fraction_bits == 0) {
      const Number lowest = is_signed ? -Largest() - 1 : 0;
      return std::isnan(value) ? 0 : std::clamp(RoundToInteger(value, mode), lowest, Largest());
    }
    if (!std::isfinite(value)) {
      return value;
    }
    const Number limit = Largest() + Step(Largest()) * 0.75L;
    value = std::clamp(value, -limit, limit);
    const Number rounded = RoundToInteger(value / Step(value), mode) * Step(value);
    return std::fabs(rounded) > Largest() ? rounded * INFINITY : rounded;
  }

  bool IsNear(Number got, Number want, int ulps) const {
    return got == want || (std::isnan(got) && std::isnan(want)) ||
           (ulps != 0 && std::isfinite(want) && std::fabs(got - want) <= ulps * Step(want));
  }

  Number Decode(uint64_t word) const {
    if (fraction_bits == 0) {
      word <<= 64 - bits;
      return is_signed ? Number(static_cast<int64_t>(word) >> (64 - bits)) : word >> (64 - bits);
    }
    if (fraction_bits == 10) {
      return __builtin_bit_cast(half, static_cast<uint16_t>(word));
    }
    return __builtin_bit_cast(float, static_cast<uint32_t>(word << (32 - bits)));
  }

  // Integers wrap around.
  uint64_t Encode(Number value) const {
    if (fraction_bits == 0) {
      return static_cast<uint64_t>(static_cast<__int128>(value));
    }
    const auto exact = static_cast<float>(Round(value));
    return fraction_bits == 10 ? __builtin_bit_cast(uint16_t, static_cast<half>(exact))
                               : __builtin_bit_cast(uint32_t, exact) >> (32 - bits);
  }

  Number Read(const uint8_t* array, uint32_t index) const {
    uint64_t word = 0;
    std::memcpy(&word, array + index * bits / 8, (bits + 7) / 8);
    return Decode(word >> index * bits % 8);
  }

  void Write(uint8_t* array, uint32_t index, Number value) const {
    uint64_t word = Encode(value);
    if (bits == 4) {
      const int shift = index % 2 * 4;
      word = (array[index / 2] & ~(15 << shift)) | (word & 15) << shift;
    }
    std::memcpy(array + index * bits / 8, &word, (bits + 7) / 8);
  }

  // Any bits, small multiples of a quarter, which are often ties or equal, and the limits.
  Number Random(std::mt19937_64& random) const {
    const uint64_t kind = random() % 32;
    if (kind == 0) {
      const Number limits[] = {INFINITY, -INFINITY, NAN, Largest()};
      return Round(limits[random() % 4]);
    }
    return kind < 16 ? Decode(random()) : Round((static_cast<int>(random() % 81) - 40) / 4.0L);
  }
};

template <typename T>
constexpr Format kFormatOf{sizeof(T) * 8, 0, std::is_signed_v<T>};
template <>
constexpr Format kFormatOf<AscendC::int4b_t>{4, 0};
template <>
constexpr Format kFormatOf<half>{16, 10};
template <>
constexpr Format kFormatOf<bfloat16_t>{16, 7};
template <>
constexpr Format kFormatOf<float>{32, 23};

}  // namespace test
