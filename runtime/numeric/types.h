// The element types of instructions, as C++ types.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "runtime/abi/common.h"
#include "runtime/numeric/float16.h"

namespace ksan::runtime {

constexpr uint32_t SizeInBits(KsanType type) {
  switch (type) {
    case KSAN_I4:
      return 4;
    case KSAN_I8:
    case KSAN_U8:
      return 8;
    case KSAN_I16:
    case KSAN_U16:
    case KSAN_F16:
    case KSAN_BF16:
      return 16;
    case KSAN_I32:
    case KSAN_U32:
    case KSAN_F32:
      return 32;
    case KSAN_I64:
    case KSAN_U64:
      break;
  }
  return 64;
}

// Returns visit(T{}) for the T that stores `type`. KSAN_I4 is stored in pairs, as uint8_t.
template <typename Visit>
constexpr decltype(auto) VisitType(KsanType type, Visit&& visit) {
  switch (type) {
    case KSAN_I8:
      return visit(int8_t{});
    case KSAN_I4:
    case KSAN_U8:
      return visit(uint8_t{});
    case KSAN_I16:
      return visit(int16_t{});
    case KSAN_U16:
      return visit(uint16_t{});
    case KSAN_I32:
      return visit(int32_t{});
    case KSAN_U32:
      return visit(uint32_t{});
    case KSAN_I64:
      return visit(int64_t{});
    case KSAN_U64:
      return visit(uint64_t{});
    case KSAN_F16:
      return visit(Half{});
    case KSAN_BF16:
      return visit(BFloat16{});
    case KSAN_F32:
      break;
  }
  return visit(float{});
}

// Element `index` of an array that may be misaligned.
template <typename T>
T Load(const std::byte* array, size_t index = 0) {
  T value;
  std::memcpy(&value, array + index * sizeof(T), sizeof(T));
  return value;
}

template <typename T>
void Store(std::byte* to, T value) {
  std::memcpy(to, &value, sizeof(T));
}

template <typename T>
inline constexpr bool kIsFloat16 = std::is_same_v<T, Half> || std::is_same_v<T, BFloat16>;

// The type that arithmetic on T is done in.
template <typename T>
using Wide = std::conditional_t<kIsFloat16<T>, float, T>;

template <typename T>
constexpr Wide<T> Widen(T value) {
  if constexpr (kIsFloat16<T>) {
    return value.ToFloat();
  } else {
    return value;
  }
}

// Rounds to nearest, ties to even.
template <typename T>
constexpr T Narrow(Wide<T> value) {
  if constexpr (kIsFloat16<T>) {
    return T::FromFloat(value);
  } else {
    return value;
  }
}

}  // namespace ksan::runtime
