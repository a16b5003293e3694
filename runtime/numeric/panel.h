// The inner loop of a matrix product.
#pragma once

#include <cstddef>

namespace ksan::runtime {

// A strip of sums that is 16 columns wide, and the packed factors of one pass over k.
struct Panel {
  static constexpr size_t kWidth = 16;

  const float* a;
  size_t a_pitch;
  const float* b;  // Row after row.
  size_t depth;
  size_t rows;
  std::byte* sums;  // Row after row.
  bool sums_are_integers;
};

// Each sum gains its products, which are first added in the order of k with no rounding of their
// own. Integer sums saturate.
void AddPanel(const Panel& panel);

}  // namespace ksan::runtime
