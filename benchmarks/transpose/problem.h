// A square matrix, transposed in square tiles. Sizes: TILES_A_SIDE
#pragma once

#include "../common/measure.h"

namespace bench {

constexpr size_t kEdge = 64;
static_assert(kEdge * kEdge == kTile);

inline auto Transposed(size_t side) {
  return [side = static_cast<unsigned>(side)](unsigned i) { return X(i % side * side + i / side); };
}

}  // namespace bench
