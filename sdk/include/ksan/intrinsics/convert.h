// Conversions between element types, alone or fused with arithmetic.
#pragma once

#include "ksan/abi/diagnostics.h"
#include "ksan/intrinsics/elementwise_call.h"

// Calls X(intrinsic, result type, source type, RoundMode, KsanRounding) for each plain conversion.
// clang-format off
#define KSAN_CONVERSIONS(X)                                          \
  KSAN_DEFAULT_MODE(X, vconv_s42f16, half, AscendC::int4b_t)         \
  KSAN_DEFAULT_MODE(X, vconv_s82f16, half, int8_t)                   \
  KSAN_DEFAULT_MODE(X, vconv_u82f16, half, uint8_t)                  \
  KSAN_SIX_MODES(X, vconv_s162f16, half, int16_t)                    \
  KSAN_DEFAULT_MODE(X, vconv_s162f32, float, int16_t)                \
  KSAN_SIX_MODES(X, vconv_f162s4, AscendC::int4b_t, half)            \
  KSAN_SIX_MODES(X, vconv_f162s8, int8_t, half)                      \
  KSAN_SIX_MODES(X, vconv_f162u8, uint8_t, half)                     \
  KSAN_FIVE_MODES(X, vconv_f162s16, int16_t, half)                   \
  KSAN_FIVE_MODES(X, vconv_f162s32, int32_t, half)                   \
  KSAN_DEFAULT_MODE(X, vconv_f162f32, float, half)                   \
  KSAN_FIVE_MODES(X, vconv_bf162s32, int32_t, bfloat16_t)            \
  KSAN_DEFAULT_MODE(X, vconv_bf162f32, float, bfloat16_t)            \
  KSAN_DEFAULT_MODE(X, vconv_s322s16, int16_t, int32_t)              \
  KSAN_SIX_MODES(X, vconv_s322f32, float, int32_t)                   \
  KSAN_DEFAULT_MODE(X, vconv_s322s64, int64_t, int32_t)              \
  KSAN_FIVE_MODES(X, vconv_f322s16, int16_t, float)                  \
  KSAN_SIX_MODES(X, vconv_f322f16, half, float)                      \
  X(vconv_f322f16o, half, float, CAST_ODD, KSAN_ROUND_ODD)           \
  KSAN_FIVE_MODES(X, vconv_f322bf16, bfloat16_t, float)              \
  KSAN_FIVE_MODES(X, vconv_f322s32, int32_t, float)                  \
  KSAN_FIVE_MODES(X, vconv_f322f32, float, float)                    \
  KSAN_FIVE_MODES(X, vconv_f322s64, int64_t, float)                  \
  KSAN_DEFAULT_MODE(X, vconv_s642s32, int32_t, int64_t)              \
  KSAN_FIVE_MODES(X, vconv_s642f32, float, int64_t)

#define KSAN_DEFAULT_MODE(X, stem, To, From) X(stem, To, From, CAST_NONE, KSAN_ROUND_NEAREST_EVEN)
#define KSAN_FIVE_MODES(X, stem, To, From)                           \
  X(stem##r, To, From, CAST_RINT, KSAN_ROUND_NEAREST_EVEN)           \
  X(stem##f, To, From, CAST_FLOOR, KSAN_ROUND_FLOOR)                 \
  X(stem##c, To, From, CAST_CEIL, KSAN_ROUND_CEIL)                   \
  X(stem##a, To, From, CAST_ROUND, KSAN_ROUND_NEAREST_AWAY)          \
  X(stem##z, To, From, CAST_TRUNC, KSAN_ROUND_TRUNCATE)
#define KSAN_SIX_MODES(X, stem, To, From)                            \
  KSAN_DEFAULT_MODE(X, stem, To, From) KSAN_FIVE_MODES(X, stem, To, From)
// clang-format on

namespace ksan {

// Intrinsics take int4b_t through a pointer to void.
template <typename T>
using Pointee = std::conditional_t<kBitsOf<T> == 4, void, T>;
template <typename T>
using UbPointer = __ubuf__ Pointee<T>*;
template <typename T>
using ConstUbPointer = const __ubuf__ Pointee<T>*;

__aicore__ inline uint64_t PackScale(float scale, int16_t offset, bool is_signed) {
  return BitsOf(scale) | static_cast<uint64_t>(offset & 0x1ff) << 37 |
         static_cast<uint64_t>(is_signed) << 46;
}

__aicore__ inline void SetScaleTable(const char* if_misaligned, uint64_t address) {
  if (address % 32 != 0) {
    ksan_invalid_parameter(if_misaligned);
  }
  ksan_set_deq_scale(address / 32);
}

}  // namespace ksan

#define KSAN_CONVERTING_INTRINSIC(name, op, To, From, rounding)                        \
  __aicore__ inline void name(ksan::UbPointer<To> dst, ksan::ConstUbPointer<From> src, \
                              KSAN_UNARY_STRIDES) {                                    \
    KSAN_DESCRIBE_UNARY(name, op, To, From, rounding, 0);                              \
    ksan_elementwise(&call);                                                           \
  }
#define KSAN_CONVERSION_INTRINSIC(name, To, From, mode, rounding) \
  KSAN_CONVERTING_INTRINSIC(name, KSAN_LANE_CONVERT, To, From, rounding)

KSAN_CONVERSIONS(KSAN_CONVERSION_INTRINSIC)
KSAN_CONVERTING_INTRINSIC(vconv_deq, KSAN_LANE_DEQ, half, int32_t, KSAN_ROUND_NEAREST_EVEN)
#undef KSAN_CONVERSION_INTRINSIC
#undef KSAN_CONVERTING_INTRINSIC

// The flags are `h`, or the two stride modes, or those and then `h`.
#define KSAN_FUSED_INTRINSIC(name, op, To, From)                                                  \
  __aicore__ inline void name(ksan::UbPointer<To> dst, ksan::ConstUbPointer<From> src0,           \
                              ksan::ConstUbPointer<From> src1, KSAN_BINARY_STRIDES,               \
                              bool flag0 = false, bool flag1 = false, bool flag2 = false) {       \
    if (flag0 || flag1 || flag2) {                                                                \
      ksan_unsupported(#name " with h or a stride mode set");                                     \
    }                                                                                             \
    KSAN_DESCRIBE_BINARY(name, op, To, From, ksan::Address(dst));                                 \
    ksan_elementwise(&call);                                                                      \
  }                                                                                               \
  __aicore__ inline void name(ksan::UbPointer<To> dst, ksan::ConstUbPointer<From> src0,           \
                              ksan::ConstUbPointer<From> src1, uint64_t config, bool h = false) { \
    name(dst, src0, src1, KSAN_BINARY_FIELDS(config), false, h);                                  \
  }

KSAN_FUSED_INTRINSIC(vaddreluconv_f162s8, KSAN_LANE_ADD_RELU, int8_t, half)
KSAN_FUSED_INTRINSIC(vaddreluconv_s162s8, KSAN_LANE_ADD_RELU, int8_t, int16_t)
KSAN_FUSED_INTRINSIC(vaddreluconv_f322f16, KSAN_LANE_ADD_RELU, half, float)
KSAN_FUSED_INTRINSIC(vsubreluconv_f162s8, KSAN_LANE_SUB_RELU, int8_t, half)
KSAN_FUSED_INTRINSIC(vsubreluconv_s162s8, KSAN_LANE_SUB_RELU, int8_t, int16_t)
KSAN_FUSED_INTRINSIC(vsubreluconv_f322f16, KSAN_LANE_SUB_RELU, half, float)
KSAN_FUSED_INTRINSIC(vmulconv_f162s8, KSAN_LANE_MUL, int8_t, half)
KSAN_FUSED_INTRINSIC(vmulconv_f162u8, KSAN_LANE_MUL, uint8_t, half)
KSAN_FUSED_INTRINSIC(vadddeqrelu, KSAN_LANE_ADD_DEQ_RELU, half, int32_t)
#undef KSAN_FUSED_INTRINSIC

#define KSAN_QUANTIZING_INTRINSIC(name, per_lane, upper_half)                                     \
  template <typename T>                                                                           \
  __aicore__ inline void name(__ubuf__ T* dst, const __ubuf__ int16_t* src, KSAN_UNARY_STRIDES) { \
    KSAN_REQUIRE_TYPE(name, T, int8_t, uint8_t);                                                  \
    KSAN_DESCRIBE_UNARY(name, KSAN_LANE_QUANTIZE, T, int16_t, 0, 0);                              \
    ksan_quantize(&call, per_lane, upper_half);                                                   \
  }

KSAN_QUANTIZING_INTRINSIC(vconv_deqs162b8l, false, false)
KSAN_QUANTIZING_INTRINSIC(vconv_deqs162b8h, false, true)
KSAN_QUANTIZING_INTRINSIC(vconv_vdeqs162b8l, true, false)
KSAN_QUANTIZING_INTRINSIC(vconv_vdeqs162b8h, true, true)
#undef KSAN_QUANTIZING_INTRINSIC

template <typename T>
__aicore__ inline void set_deqscale(T config) {
  if constexpr (ksan::kIsOneOf<T, half>) {
    ksan_set_deq_scale(ksan::BitsOf(config));
  } else {
    static_assert(__is_integral(T), "set_deqscale takes a half or the register's 64 bits");
    ksan_set_deq_scale(config);
  }
}
