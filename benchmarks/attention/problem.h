// softmax(Q Kᵀ) V for each head. Sizes: HEADS
#pragma once

#include <vector>

#include "../softmax/problem.h"

namespace bench {

constexpr size_t kTokens = kColumns;
constexpr size_t kWidth = 64;
constexpr size_t kHead = kTokens * kWidth;  // Elements of Q, K, V or the result.
constexpr size_t kScores = kTokens * kTokens;

// All are exact as halves. The heads hold the same keys and values, and the queries repeat, so
// that the reference is cheap.
constexpr size_t kQueryPeriod = 13;
inline float Query(size_t i) { return (static_cast<float>(i % kQueryPeriod) - 6) / 16; }
inline float Key(size_t i) { return X(i % kHead) / 128; }
inline float Value(size_t i) { return Y(i % kHead) + 1; }

// The kernel rounds the weights to half.
constexpr float kAttentionTolerance = 1e-3F;

inline auto Attended() {
  std::vector<float> rows;
  for (size_t row = 0; row < kQueryPeriod; ++row) {
    const std::vector<double> weights = WeightsOfRow([&](size_t token) {
      double score = 0;
      for (size_t i = 0; i < kWidth; ++i) {
        score += Query(row * kWidth + i) * Key(token * kWidth + i);
      }
      return score;
    });
    for (size_t column = 0; column < kWidth; ++column) {
      double sum = 0;
      for (size_t token = 0; token < kTokens; ++token) {
        sum += weights[token] * Value(token * kWidth + column);
      }
      rows.push_back(static_cast<float>(sum));
    }
  }
  return [rows](size_t i) { return rows[i % (kQueryPeriod * kWidth)]; };
}

}  // namespace bench
