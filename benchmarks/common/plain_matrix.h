// Row-major matrices of floats, for the plain sides.
#pragma once

#include <cstddef>
#include <cstring>

namespace bench {

// Pitches count floats.
inline void CopyRows(float* to, size_t to_pitch, const float* from, size_t from_pitch, size_t rows,
                     size_t columns) {
  for (size_t row = 0; row < rows; ++row) {
    std::memcpy(to + row * to_pitch, from + row * from_pitch, columns * sizeof(float));
  }
}

inline void Transpose(float* __restrict to, const float* from, size_t rows, size_t columns) {
  for (size_t row = 0; row < rows; ++row) {
    for (size_t column = 0; column < columns; ++column) {
      to[column * rows + row] = from[row * columns + column];
    }
  }
}

// c += a * b, in the order of loops that the compiler can vectorise.
inline void AddProduct(float* __restrict c, const float* a, const float* b, size_t m, size_t k,
                       size_t n) {
  for (size_t row = 0; row < m; ++row) {
    for (size_t inner = 0; inner < k; ++inner) {
      for (size_t column = 0; column < n; ++column) {
        c[row * n + column] += a[row * k + inner] * b[inner * n + column];
      }
    }
  }
}

}  // namespace bench
