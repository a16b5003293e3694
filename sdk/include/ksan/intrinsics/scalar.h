// The scalar unit's bit operations, conversions and arithmetic functions.
#pragma once

#include "ksan/abi/elementwise.h"
#include "ksan/intrinsics/types.h"

__aicore__ constexpr int64_t bcnt1(uint64_t value) { return __builtin_popcountll(value); }
__aicore__ constexpr int64_t bcnt0(uint64_t value) { return bcnt1(~value); }
__aicore__ constexpr int64_t clz(uint64_t value) {
  return value == 0 ? 64 : __builtin_clzll(value);
}

// The lowest bit that is set, or that is clear; -1 if there is none.
__aicore__ constexpr int64_t sff1(uint64_t value) {
  return value == 0 ? -1 : __builtin_ctzll(value);
}
__aicore__ constexpr int64_t sff0(uint64_t value) { return sff1(~value); }

// How many bits after the sign bit equal it; -1 if all do.
__aicore__ constexpr int64_t sflbits(int64_t value) {
  return value == 0 || value == -1 ? -1 : clz(value < 0 ? ~value : value) - 1;
}

__aicore__ constexpr uint64_t sbitset1(uint64_t value, int64_t bit) {
  return value | uint64_t{1} << (bit & 63);
}
__aicore__ constexpr uint64_t sbitset0(uint64_t value, int64_t bit) {
  return ~sbitset1(~value, bit);
}

// A whole value, or its 16-bit parts from the lowest up.
__aicore__ constexpr uint64_t get_imm(uint64_t value, uint64_t bits16 = 0, uint64_t bits32 = 0,
                                      uint64_t bits48 = 0) {
  return value | bits16 << 16 | bits32 << 32 | bits48 << 48;
}

__aicore__ inline half conv_f322f16o(float value) {
  return __builtin_bit_cast(half, ksan_float_to_half(value, KSAN_ROUND_ODD));
}
__aicore__ inline int32_t conv_f322s32a(float value) {
  return ksan_float_to_int32(value, KSAN_ROUND_NEAREST_AWAY);
}
__aicore__ inline int32_t conv_f322s32c(float value) {
  return ksan_float_to_int32(value, KSAN_ROUND_CEIL);
}
__aicore__ inline int32_t conv_f322s32f(float value) {
  return ksan_float_to_int32(value, KSAN_ROUND_FLOOR);
}
__aicore__ inline int32_t conv_f322s32r(float value) {
  return ksan_float_to_int32(value, KSAN_ROUND_NEAREST_EVEN);
}

// Kernels call these without any header. Host code sees them too, so each ends in an empty pack:
// that makes it lose to the standard library's overloads and to the user's own. The namespace lets
// the user declare the same names.
namespace ksan::scalar_math {

template <bool kAreNumbers, typename... Extra>
using OnlyIf = std::enable_if_t<kAreNumbers && sizeof...(Extra) == 0>;

template <typename T, typename... Extra, typename = OnlyIf<__is_arithmetic(T), Extra...>>
__host_aicore__ inline auto(sqrt)(T value, Extra...) {
  if constexpr (__is_integral(T) || sizeof(T) > sizeof(float)) {
    return __builtin_sqrt(value);
  } else {
    return static_cast<T>(__builtin_sqrtf(value));
  }
}

template <typename T, typename... Extra, typename = OnlyIf<__is_arithmetic(T), Extra...>>
__host_aicore__ constexpr T(abs)(T value, Extra...) {
  return value <= 0 ? 0 - value : value;
}

template <typename A, typename B, typename... Extra,
          typename = OnlyIf<__is_arithmetic(A) && __is_arithmetic(B), Extra...>>
__host_aicore__ constexpr auto(min)(A a, B b, Extra...) {
  using Common = std::common_type_t<A, B>;
  return static_cast<Common>(b) < static_cast<Common>(a) ? b : a;
}

template <typename A, typename B, typename... Extra,
          typename = OnlyIf<__is_arithmetic(A) && __is_arithmetic(B), Extra...>>
__host_aicore__ constexpr auto(max)(A a, B b, Extra...) {
  using Common = std::common_type_t<A, B>;
  return static_cast<Common>(a) < static_cast<Common>(b) ? b : a;
}

}  // namespace ksan::scalar_math

using namespace ksan::scalar_math;
