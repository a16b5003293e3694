// The softmax of rows, in plain C++.
#pragma once

#include <algorithm>
#include <cmath>

#include "problem.h"

namespace bench {

inline void Softmax(float* to, const float* from, size_t rows) {
  for (size_t row = 0; row < rows; ++row, to += kColumns, from += kColumns) {
    float largest = from[0];
    for (size_t i = 1; i < kColumns; ++i) {
      largest = std::max(largest, from[i]);
    }
    float sum = 0;
    for (size_t i = 0; i < kColumns; ++i) {
      to[i] = std::exp(from[i] - largest);
      sum += to[i];
    }
    for (size_t i = 0; i < kColumns; ++i) {
      to[i] /= sum;
    }
  }
}

}  // namespace bench
