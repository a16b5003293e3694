// What the vendor's compiler gives to kernels that are specialised for one tiling.
#pragma once

#include <cstddef>
#include <cstdint>

// The object whose bytes start at `bytes`, as a constant if they are.
template <typename T>
constexpr T convert_from_bytes(const uint8_t* bytes) {
  uint8_t copy[sizeof(T)] = {};
  for (size_t index = 0; index < sizeof(T); ++index) {
    copy[index] = bytes[index];
  }
  return __builtin_bit_cast(T, copy);
}
