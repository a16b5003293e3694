// The softmax of each row of a matrix. Sizes: TILES
#pragma once

#include <cmath>
#include <vector>

#include "../common/measure.h"

namespace bench {

constexpr size_t kColumns = 256;
constexpr size_t kTileRows = kTile / kColumns;

inline float Score(size_t i) { return X(i) / 16; }

// The reference, in double.
template <typename Scores>
std::vector<double> WeightsOfRow(Scores score) {
  std::vector<double> weights(kColumns);
  double sum = 0;
  for (size_t column = 0; column < kColumns; ++column) {
    weights[column] = std::exp(static_cast<double>(score(column)));
    sum += weights[column];
  }
  for (double& weight : weights) {
    weight /= sum;
  }
  return weights;
}

constexpr float kSoftmaxTolerance = 1e-5F;

inline auto Weights() {
  constexpr size_t kPeriod = 97;  // Of X, and so of the rows.
  std::vector<float> rows;
  for (size_t row = 0; row < kPeriod; ++row) {
    const auto weights = WeightsOfRow([&](size_t i) { return Score(row * kColumns + i); });
    rows.insert(rows.end(), weights.begin(), weights.end());
  }
  return [rows](size_t i) { return rows[i % (kPeriod * kColumns)]; };
}

}  // namespace bench
