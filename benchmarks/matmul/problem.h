// Square matrices whose product is exact in floats, and known without multiplying them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace bench {

constexpr size_t kSide = 1024;
constexpr size_t kCount = kSide * kSide;
constexpr uint16_t kTileM = 128;
constexpr uint16_t kTileN = 256;
constexpr uint16_t kTileK = 64;

// Each element is a factor of its row times a factor of its column.
inline float Factor(size_t index, size_t period) { return static_cast<float>(index % period) - 1; }
inline float Left(size_t i) { return Factor(i / kSide, 7) * Factor(i % kSide, 5); }
inline float Right(size_t i) { return Factor(i / kSide, 5) * Factor(i % kSide, 11); }

inline float Product(size_t i) {
  static const float kInner = [] {
    float sum = 0;
    for (size_t k = 0; k < kSide; ++k) {
      sum += Factor(k, 5) * Factor(k, 5);
    }
    return sum;
  }();
  return Factor(i / kSide, 7) * kInner * Factor(i % kSide, 11);
}

}  // namespace bench
