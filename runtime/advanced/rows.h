// Arithmetic on one row of floats.
#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace ksan::runtime::advanced {

inline float SumOf(std::span<const float> values) {
  return static_cast<float>(std::accumulate(values.begin(), values.end(), 0.0));
}

inline float MeanOf(std::span<const float> values) { return SumOf(values) / values.size(); }

inline float DotOf(std::span<const float> one, std::span<const float> other) {
  return static_cast<float>(std::inner_product(one.begin(), one.end(), other.begin(), 0.0));
}

// The sum of the squared distances from `centre`.
inline float SpreadOf(std::span<const float> values, float centre) {
  double sum = 0;
  for (const float value : values) {
    sum += (value - centre) * (value - centre);
  }
  return static_cast<float>(sum);
}

// A NaN wins, as it does in the vector unit.
inline float Larger(float a, float b) { return a > b || std::isnan(a) ? a : b; }
inline float Smaller(float a, float b) { return a < b || std::isnan(a) ? a : b; }

inline float MaxOf(std::span<const float> values) {
  return std::accumulate(values.begin(), values.end(), -INFINITY, Larger);
}

template <typename Function>
void Transform(std::span<float> values, Function function) {
  std::ranges::transform(values, values.begin(), function);
}

}  // namespace ksan::runtime::advanced
