// Bit counts and conversions of single values. Each call has an old name too.
#pragma once

#include "ksan/ascendc/round_mode.h"
#include "ksan/intrinsics/scalar.h"
#include "ksan/intrinsics/types.h"

namespace AscendC {

template <int countValue>
__aicore__ inline int64_t GetBitCount(uint64_t valueIn) {
  static_assert(countValue == 0 || countValue == 1, "GetBitCount counts bits of 0 or of 1");
  return countValue == 1 ? bcnt1(valueIn) : bcnt0(valueIn);
}

template <int countValue>
__aicore__ inline int64_t GetSFFValue(uint64_t valueIn) {
  static_assert(countValue == 0 || countValue == 1, "GetSFFValue finds a bit of 0 or of 1");
  return countValue == 1 ? sff1(valueIn) : sff0(valueIn);
}

__aicore__ inline int64_t CountLeadingZero(uint64_t valueIn) { return clz(valueIn); }
__aicore__ inline int64_t CountBitsCntSameAsSignBit(int64_t valueIn) { return sflbits(valueIn); }

template <typename T, typename U, RoundMode roundMode>
__aicore__ inline U Cast(T valueIn) {
  constexpr bool kToHalf = ksan::kIsOneOf<U, half> && roundMode == RoundMode::CAST_ODD;
  constexpr bool kToInteger = ksan::kIsOneOf<U, int32_t> && roundMode >= RoundMode::CAST_RINT &&
                              roundMode <= RoundMode::CAST_ROUND;
  static_assert(ksan::kIsOneOf<T, float> && (kToHalf || kToInteger),
                "a scalar Cast on dav-2201 takes a float, to half by CAST_ODD or to int32_t by "
                "CAST_RINT, CAST_FLOOR, CAST_CEIL or CAST_ROUND");
  if constexpr (kToHalf) {
    return conv_f322f16o(valueIn);
  } else if constexpr (roundMode == RoundMode::CAST_RINT) {
    return conv_f322s32r(valueIn);
  } else if constexpr (roundMode == RoundMode::CAST_FLOOR) {
    return conv_f322s32f(valueIn);
  } else if constexpr (roundMode == RoundMode::CAST_CEIL) {
    return conv_f322s32c(valueIn);
  } else {
    return conv_f322s32a(valueIn);
  }
}

__aicore__ inline bfloat16_t Cast(const float& fVal) { return static_cast<bfloat16_t>(fVal); }
__aicore__ inline float Cast(const bfloat16_t& bVal) { return static_cast<float>(bVal); }

template <int countValue>
__aicore__ inline int64_t ScalarGetCountOfValue(uint64_t valueIn) {
  return GetBitCount<countValue>(valueIn);
}

template <int countValue>
__aicore__ inline int64_t ScalarGetSFFValue(uint64_t valueIn) {
  return GetSFFValue<countValue>(valueIn);
}

__aicore__ inline int64_t ScalarCountLeadingZero(uint64_t valueIn) { return clz(valueIn); }

template <typename T, typename U, RoundMode roundMode>
__aicore__ inline U ScalarCast(T valueIn) {
  return Cast<T, U, roundMode>(valueIn);
}

__aicore__ inline bfloat16_t ToBfloat16(const float& fVal) { return Cast(fVal); }
__aicore__ inline float ToFloat(const bfloat16_t& bVal) { return Cast(bVal); }

}  // namespace AscendC
