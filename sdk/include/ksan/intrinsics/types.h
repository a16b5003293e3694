// How the language's types and pointers are told to the runtime.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include <type_traits>

#include "ksan/abi/common.h"
#include "ksan/abi/diagnostics.h"
#include "ksan/language.h"

namespace AscendC {

// Tensors pack two of these into each byte.
struct int4b_t {
  uint8_t storage;
};

}  // namespace AscendC

namespace ksan {

template <typename T, typename... Choices>
inline constexpr bool kIsOneOf = (std::is_same_v<T, Choices> || ...);

// For a static_assert that fails only when its template is used.
template <typename...>
inline constexpr bool kNever = false;

template <typename T>
inline constexpr uint32_t kBitsOf = std::is_same_v<T, AscendC::int4b_t> ? 4 : sizeof(T) * 8;

template <typename T>
__aicore__ constexpr uint64_t BytesOf(uint64_t elements) {
  return kBitsOf<T> == 4 ? elements / 2 : elements * sizeof(T);
}

template <typename T>
__aicore__ constexpr KsanType TypeOf() {
  if constexpr (std::is_same_v<T, AscendC::int4b_t>) {
    return KSAN_I4;
  } else if constexpr (std::is_same_v<T, half>) {
    return KSAN_F16;
  } else if constexpr (std::is_same_v<T, bfloat16_t>) {
    return KSAN_BF16;
  } else if constexpr (std::is_same_v<T, float>) {
    return KSAN_F32;
  } else {
    static_assert(std::is_integral_v<T>, "the AI Core has no such element type");
    constexpr int kWidth = __builtin_ctz(sizeof(T));
    return static_cast<KsanType>(KSAN_I8 + 2 * kWidth + (std::is_signed_v<T> ? 0 : 1));
  }
}

template <typename Pointer>
__aicore__ inline uint64_t Address(Pointer pointer) {
  return reinterpret_cast<uint64_t>(pointer);
}

// Reports an invalid parameter unless `value` lies from `min` to `max`.
__aicore__ inline bool CheckRange(const char* parameter, int64_t value, int64_t min, int64_t max) {
  if (value >= min && value <= max) {
    return true;
  }
  ksan_out_of_range(parameter, value, min, max);
  return false;
}

}  // namespace ksan
