// Transposes blocks of elements with the 16-byte shuffles that every host has.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <utility>

namespace ksan::runtime {

template <size_t kHalf, typename Vector, size_t... kLane>
Vector Interleave(Vector a, Vector b, std::index_sequence<kLane...>) {
  constexpr size_t kLanes = sizeof...(kLane);
  return __builtin_shufflevector(a, b, (kHalf * kLanes / 2 + kLane / 2 + kLane % 2 * kLanes)...);
}

// Pitches are bytes. `rows` and `columns`, of the source, must each fill whole vectors.
template <typename T>
[[gnu::always_inline]] inline void Transpose(std::byte* to, size_t to_pitch, const std::byte* from,
                                             size_t from_pitch, size_t rows, size_t columns) {
  constexpr size_t kLanes = 16 / sizeof(T);
  using Vector [[gnu::vector_size(16)]] = T;
  constexpr std::make_index_sequence<kLanes> kEach;
  for (size_t row = 0; row < rows; row += kLanes) {
    for (size_t column = 0; column < columns; column += kLanes) {
      std::array<Vector, kLanes> square;
      for (size_t i = 0; i < kLanes; ++i) {
        std::memcpy(&square[i], from + (row + i) * from_pitch + column * sizeof(T), sizeof(Vector));
      }
#pragma unroll
      for (size_t round = 1; round < kLanes; round *= 2) {
        const std::array<Vector, kLanes> old = square;
#pragma unroll
        for (size_t i = 0; i < kLanes / 2; ++i) {
          square[2 * i] = Interleave<0>(old[i], old[i + kLanes / 2], kEach);
          square[2 * i + 1] = Interleave<1>(old[i], old[i + kLanes / 2], kEach);
        }
      }
      for (size_t i = 0; i < kLanes; ++i) {
        std::memcpy(to + (column + i) * to_pitch + row * sizeof(T), &square[i], sizeof(Vector));
      }
    }
  }
}

}  // namespace ksan::runtime
