// The two 16-bit floating-point formats, independent of the host's compiler and rounding mode.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

namespace ksan::runtime {

enum class Rounding : uint8_t { kNearestEven, kFloor, kCeil, kNearestAway, kTruncate, kOdd };

// `magnitude` without its lowest `dropped` bits, rounded as part of a signed number. There is no
// branch on the data, so loops over this are vectorised.
template <typename Bits>
constexpr Bits ShiftRounding(Bits magnitude, uint32_t dropped, bool negative, Rounding rounding) {
  const Bits lost = (Bits{1} << dropped) - 1;
  switch (rounding) {
    case Rounding::kNearestEven:
      return (magnitude + lost / 2 + (magnitude >> dropped & lost & 1)) >> dropped;
    case Rounding::kFloor:
      return (magnitude + (negative ? lost : 0)) >> dropped;
    case Rounding::kCeil:
      return (magnitude + (negative ? 0 : lost)) >> dropped;
    case Rounding::kNearestAway:
      return (magnitude + (lost + 1) / 2) >> dropped;
    case Rounding::kOdd:
      return magnitude >> dropped | ((magnitude & lost) != 0 ? 1 : 0);
    case Rounding::kTruncate:
      break;
  }
  return magnitude >> dropped;
}

namespace float32 {
inline constexpr uint32_t kSign = 0x80000000;
inline constexpr uint32_t kInfinity = 0x7f800000;
inline constexpr uint32_t kFractionBits = 23;
inline constexpr uint32_t kHiddenBit = 1U << kFractionBits;
}  // namespace float32

// Both formats overflow as IEEE 754 says, and keep a NaN's sign and upper payload.
struct Half {
  uint16_t bits;

  static constexpr uint16_t kInfinity = 0x7c00;

  static constexpr Half FromFloat(float value, Rounding rounding = Rounding::kNearestEven) {
    const auto all = std::bit_cast<uint32_t>(value);
    const uint32_t magnitude = all & ~float32::kSign;
    const uint32_t sign = (all & float32::kSign) >> 16;
    if (magnitude >= float32::kInfinity) {
      const uint32_t payload = magnitude == float32::kInfinity ? 0 : kQuiet | magnitude >> kDropped;
      return {static_cast<uint16_t>(sign | kInfinity | (payload & kFraction))};
    }
    // Whatever is larger rounds as the last float below 2^16 does.
    uint32_t scaled = std::min(magnitude, kOverflow - 1) - kRebias;
    uint32_t dropped = kDropped;
    if (magnitude < kRebias + float32::kHiddenBit) {
      scaled = magnitude == 0 ? 0 : magnitude % float32::kHiddenBit + float32::kHiddenBit;
      dropped = std::min(kDropped + 1 + kBiasGap - magnitude / float32::kHiddenBit, 31U);
    }
    return {static_cast<uint16_t>(sign | ShiftRounding(scaled, dropped, sign != 0, rounding))};
  }

  constexpr float ToFloat() const {
    const uint32_t magnitude = bits & 0x7fffU;
    uint32_t wide = (magnitude << kDropped) + kRebias;
    if (magnitude >= kInfinity) {
      wide |= float32::kInfinity;
    } else if (magnitude <= kFraction) {
      wide = std::bit_cast<uint32_t>(static_cast<float>(magnitude) * 0x1p-24F);
    }
    return std::bit_cast<float>(wide | (bits & 0x8000U) << 16);
  }

 private:
  static constexpr uint32_t kFraction = 0x3ff;
  static constexpr uint32_t kQuiet = 0x200;
  static constexpr uint32_t kDropped = 13;
  static constexpr uint32_t kBiasGap = 127 - 15;
  static constexpr uint32_t kRebias = kBiasGap << float32::kFractionBits;
  static constexpr uint32_t kOverflow = std::bit_cast<uint32_t>(0x1p16F);
};

struct BFloat16 {
  uint16_t bits;

  static constexpr BFloat16 FromFloat(float value, Rounding rounding = Rounding::kNearestEven) {
    const auto all = std::bit_cast<uint32_t>(value);
    const uint32_t magnitude = all & ~float32::kSign;
    const uint32_t sign = (all & float32::kSign) >> 16;
    if (magnitude > float32::kInfinity) {
      return {static_cast<uint16_t>(all >> 16 | kQuiet)};
    }
    return {static_cast<uint16_t>(sign | ShiftRounding(magnitude, 16, sign != 0, rounding))};
  }

  constexpr float ToFloat() const { return std::bit_cast<float>(uint32_t{bits} << 16); }

 private:
  static constexpr uint32_t kQuiet = 0x40;
};

}  // namespace ksan::runtime
