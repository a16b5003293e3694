#include "runtime/numeric/conversion.h"

#include <algorithm>
#include <limits>

#include "runtime/numeric/map.h"
#include "runtime/numeric/rounding.h"

namespace ksan::runtime {
namespace {

constexpr auto kToFloat = [](auto value) { return static_cast<float>(Widen(value)); };

// A signalling NaN turns quiet, as it does in the hosts' own instructions.
float HalfToQuietFloat(Half value) {
  constexpr uint32_t kQuiet = float32::kHiddenBit >> 1;
  const float wide = value.ToFloat();
  return std::bit_cast<float>(std::bit_cast<uint32_t>(wide) | (std::isnan(wide) ? kQuiet : 0));
}

float Nearest(float value) { return RoundToIntegral(value, Rounding::kNearestEven); }

// Two lanes share a byte, the earlier one in its low half.
void NibblesToFloat(const Run& run) {
  for (size_t i = 0; i < run.count; ++i) {
    const auto on_top = static_cast<int8_t>(Load<uint8_t>(run.first, i / 2) << (i % 2 ? 0 : 4));
    Store(run.to + i * sizeof(float), static_cast<float>(on_top >> 4));
  }
}

template <bool kSaturate>
void FloatToNibbles(const Run& run) {
  const auto nibble = [&](size_t i) {
    const float value = Nearest(Load<float>(run.first, i));
    return (kSaturate ? std::clamp<int8_t>(SaturateTo<int8_t>(value), -8, 7) : LowBits(value)) & 15;
  };
  for (size_t i = 0; i < run.count / 2; ++i) {
    Store(run.to + i, static_cast<uint8_t>(nibble(2 * i) | nibble(2 * i + 1) << 4));
  }
}

// Compiles kConvert(value, rounding) once for each mode.
template <typename From, auto kConvert, int kMode = 0>
Loop MapRounding(Rounding rounding) {
  if constexpr (Rounding{kMode} != Rounding::kOdd) {
    if (rounding != Rounding{kMode}) {
      return MapRounding<From, kConvert, kMode + 1>(rounding);
    }
  }
  return Map<From, [](From a) { return kConvert(a, Rounding{kMode}); }>();
}

template <typename T>
Loop ToInteger(bool saturate) {
  return saturate ? Map<float, [](float a) { return SaturateTo<T>(Nearest(a)); }>()
                  : MapLoop<float, [](float a) { return T(LowBits(Nearest(a))); }, void>;
}

template <typename T, uint16_t kLargest>
Loop Clamp() {
  static constexpr float kLimit = T{kLargest}.ToFloat();
  return Map<float, [](float a) { return std::isnan(a) ? 0 : std::clamp(a, -kLimit, kLimit); }>();
}

template <typename To, typename From>
Loop NarrowInteger(bool saturate) {
  using Limits = std::numeric_limits<To>;
  constexpr auto kSaturate = [](From a) {
    return static_cast<To>(std::clamp<From>(a, Limits::min(), Limits::max()));
  };
  return saturate ? Map<From, kSaturate>() : Map<From, [](From a) { return To(a); }>();
}

template <typename From>
Loop WideIntegerToFloat(Rounding rounding) {
  return rounding == Rounding::kNearestEven ? Map<From, kToFloat>()
                                            : MapRounding<From, IntegerToFloat>(rounding);
}

}  // namespace

Loop FindToFloat(KsanType from) {
  switch (from) {
    case KSAN_I4:
      return NibblesToFloat;
    case KSAN_I8:
      return Map<int8_t, kToFloat>();
    case KSAN_U8:
      return Map<uint8_t, kToFloat>();
    case KSAN_I16:
      return Map<int16_t, kToFloat>();
    case KSAN_F16:
      if (const Loop host = HostHalfToFloat()) {
        return host;
      }
      return MapLoop<Half, HalfToQuietFloat, void>;
    case KSAN_BF16:
      return Map<BFloat16, kToFloat>();
    default:
      return nullptr;
  }
}

Loop FindFromFloat(KsanType to, Rounding rounding, bool saturate_integers) {
  switch (to) {
    case KSAN_I4:
      return saturate_integers ? FloatToNibbles<true> : FloatToNibbles<false>;
    case KSAN_I8:
      return ToInteger<int8_t>(saturate_integers);
    case KSAN_U8:
      return ToInteger<uint8_t>(saturate_integers);
    case KSAN_I16:
      return ToInteger<int16_t>(saturate_integers);
    case KSAN_I32:
      return ToInteger<int32_t>(saturate_integers);
    case KSAN_I64:
      return ToInteger<int64_t>(saturate_integers);
    case KSAN_F16:
      if (const Loop host = HostFloatToHalf(); host && rounding == Rounding::kNearestEven) {
        return host;
      }
      return MapRounding<float, Half::FromFloat>(rounding);
    case KSAN_BF16:
      return MapRounding<float, BFloat16::FromFloat>(rounding);
    default:
      return nullptr;
  }
}

Loop FindRoundToIntegral(Rounding rounding) {
  return rounding == Rounding::kOdd ? nullptr : MapRounding<float, RoundToIntegral>(rounding);
}

Loop FindClamp(KsanType to) {
  if (to == KSAN_F16) {
    return Clamp<Half, 0x7bff>();
  }
  return to == KSAN_BF16 ? Clamp<BFloat16, 0x7f7f>() : nullptr;
}

Loop FindFromWideInteger(KsanType to, KsanType from, Rounding rounding, bool saturate_integers) {
  if (to == KSAN_F32) {
    return from == KSAN_I32 ? WideIntegerToFloat<int32_t>(rounding)
                            : WideIntegerToFloat<int64_t>(rounding);
  }
  if (from == KSAN_I64) {
    return to == KSAN_I32 ? NarrowInteger<int32_t, int64_t>(saturate_integers) : nullptr;
  }
  if (to == KSAN_I64) {
    return Map<int32_t, [](int32_t a) { return int64_t{a}; }>();
  }
  return to == KSAN_I16 ? NarrowInteger<int16_t, int32_t>(saturate_integers) : nullptr;
}

}  // namespace ksan::runtime
