// The parameters that element-wise intrinsics share, and how they become a KsanElementwise.
#pragma once

#include "ksan/abi/elementwise.h"
#include "ksan/intrinsics/types.h"

namespace ksan {

// A scalar operand converts to the type of the tensors instead of taking part in deduction.
template <typename T>
using Scalar = std::common_type_t<T>;

template <typename T>
__aicore__ inline uint32_t BitsOf(T value) {
  static_assert(sizeof(T) <= sizeof(uint32_t));
  uint32_t bits = 0;
  __builtin_memcpy(&bits, &value, sizeof(T));
  return bits;
}

// A result type and a source type, for kIsOneOf.
template <typename Result, typename Source>
struct TypePair {};

// The repeat stride of a dense array of T, in an instruction whose other type is U.
template <typename T, typename U>
inline constexpr uint8_t kDenseStride = kBitsOf<T> >= kBitsOf<U> ? 8 : 8 * kBitsOf<T> / kBitsOf<U>;

}  // namespace ksan

#define KSAN_FLOATS half, float
#define KSAN_SIGNED_NUMBERS int16_t, half, int32_t, float
#define KSAN_16_BIT_INTEGERS int16_t, uint16_t
#define KSAN_INTEGERS int16_t, uint16_t, int32_t, uint32_t
#define KSAN_FILL_TYPES KSAN_INTEGERS, half, bfloat16_t, float
#define KSAN_ACCUMULATING_PAIRS \
  ksan::TypePair<half, half>, ksan::TypePair<float, float>, ksan::TypePair<float, half>

// The types of sums and extrema of two tensors and with a scalar, of logic, and of comparisons.
#if KSAN_ARCH == 3510
#define KSAN_CHIP "dav-3510"
#define KSAN_TAKES_ONLY " on dav-3510 is modelled only for "
#define KSAN_NUMBERS KSAN_FILL_TYPES
#define KSAN_NUMBERS_WITH_SCALAR KSAN_SIGNED_NUMBERS, bfloat16_t
#define KSAN_WORDS KSAN_INTEGERS
#define KSAN_ORDERED_TYPES KSAN_FILL_TYPES
#define KSAN_EQUATED_TYPES KSAN_FILL_TYPES
#else
#define KSAN_CHIP "dav-2201"
#define KSAN_TAKES_ONLY " on dav-2201 takes only "
#define KSAN_NUMBERS KSAN_SIGNED_NUMBERS
#define KSAN_NUMBERS_WITH_SCALAR KSAN_SIGNED_NUMBERS
#define KSAN_WORDS KSAN_16_BIT_INTEGERS
#define KSAN_ORDERED_TYPES KSAN_FLOATS
#define KSAN_EQUATED_TYPES KSAN_FLOATS, int32_t
#endif

#define KSAN_TEXT(...) #__VA_ARGS__
#define KSAN_REQUIRE_TYPE(name, T, ...) \
  static_assert(ksan::kIsOneOf<T, __VA_ARGS__>, #name KSAN_TAKES_ONLY KSAN_TEXT(__VA_ARGS__))
#define KSAN_REQUIRE_TYPE_PAIR(name, Result, Source, ...)                    \
  static_assert(ksan::kIsOneOf<ksan::TypePair<Result, Source>, __VA_ARGS__>, \
                #name KSAN_TAKES_ONLY "these <dst, src>: " KSAN_TEXT(__VA_ARGS__))

#define KSAN_BINARY_STRIDES                                                                 \
  uint8_t repeat, uint8_t dstBlockStride, uint8_t src0BlockStride, uint8_t src1BlockStride, \
      uint8_t dstRepeatStride, uint8_t src0RepeatStride, uint8_t src1RepeatStride

#define KSAN_UNARY_STRIDES                                                                    \
  uint8_t repeat, uint16_t dstBlockStride, uint16_t srcBlockStride, uint16_t dstRepeatStride, \
      uint16_t srcRepeatStride

// Those arguments for dense arrays under a counter mask.
#define KSAN_DENSE_BINARY(Result, Source)                                             \
  1, 1, 1, 1, ksan::kDenseStride<Result, Source>, ksan::kDenseStride<Source, Result>, \
      ksan::kDenseStride<Source, Result>
#define KSAN_DENSE_UNARY(Result, Source) \
  1, 1, 1, ksan::kDenseStride<Result, Source>, ksan::kDenseStride<Source, Result>

// Earlier chips give strides other meanings with these two.
#define KSAN_STRIDE_MODES bool repeatStrideMode = false, bool strideSizeMode = false
#define KSAN_REFUSE_STRIDE_MODES(name)                                  \
  if (repeatStrideMode || strideSizeMode) {                             \
    ksan_unsupported(#name " with repeatStrideMode or strideSizeMode"); \
  }

// The strides as the instruction holds them, in one word.
#define KSAN_BINARY_FIELDS(config)                                              \
  (config) >> 56, (config) & 0xff, (config) >> 8 & 0xff, (config) >> 16 & 0xff, \
      (config) >> 24 & 0xff, (config) >> 32 & 0xff, (config) >> 40 & 0xff,      \
      ((config) >> 48 & 0xff) != 0
#define KSAN_RESULT_REPEAT_FIELD(config) (((config) >> 32 & 0xff) | ((config) >> 44 & 0xf00))
#define KSAN_UNARY_FIELDS(config)                                                               \
  (config) >> 56, (config) & 0xffff, (config) >> 16 & 0xffff, KSAN_RESULT_REPEAT_FIELD(config), \
      (config) >> 40 & 0xfff

#define KSAN_PACKED_BINARY(name)                                                               \
  template <typename T, typename U>                                                            \
  __aicore__ inline void name(__ubuf__ T* dst, const __ubuf__ U* src0, const __ubuf__ U* src1, \
                              uint64_t config) {                                               \
    name(dst, src0, src1, KSAN_BINARY_FIELDS(config));                                         \
  }
#define KSAN_PACKED_WITH_SCALAR(name)                                                         \
  template <typename T, typename U>                                                           \
  __aicore__ inline void name(__ubuf__ T* dst, const __ubuf__ U* src, ksan::Scalar<U> scalar, \
                              uint64_t config) {                                              \
    name(dst, src, scalar, KSAN_UNARY_FIELDS(config));                                        \
  }

// These declare `call`, from the parameters above and from src0 and src1, or src.
// clang-format off
#define KSAN_DESCRIBE_BINARY(name, op, Result, Source, result_address)                       \
  const KsanElementwise call = {                                                             \
      #name, op, ksan::TypeOf<Result>(), ksan::TypeOf<Source>(), 2, repeat, 0, 0,            \
      {result_address, dstBlockStride, dstRepeatStride},                                     \
      {{ksan::Address(src0), src0BlockStride, src0RepeatStride},                             \
       {ksan::Address(src1), src1BlockStride, src1RepeatStride}}}

#define KSAN_DESCRIBE_UNARY(name, op, Result, Source, rounding, scalar)                      \
  const KsanElementwise call = {                                                             \
      #name, op, ksan::TypeOf<Result>(), ksan::TypeOf<Source>(), 1, repeat, rounding, scalar, \
      {ksan::Address(dst), dstBlockStride, dstRepeatStride},                                 \
      {{ksan::Address(src), srcBlockStride, srcRepeatStride}, {}}}
// clang-format on
