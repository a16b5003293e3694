// The plain twin of TilePath: a tile is copied in, worked on, and copied out.
#pragma once

#include <cstring>
#include <vector>

#include "measure.h"

namespace bench {

// Repeats compute(result, source) on every tile of `from`, and returns the results.
template <typename Compute>
std::vector<float> RepeatOnTiles(const Arguments& arguments, const std::vector<float>& from,
                                 Compute compute) {
  std::vector<float> to(from.size()), source(kTile), result(kTile);
  Repeat(arguments, [&] {
    for (size_t at = 0; at < from.size(); at += kTile) {
      std::memcpy(source.data(), &from[at], kTile * sizeof(float));
      compute(result.data(), source.data());
      std::memcpy(&to[at], result.data(), kTile * sizeof(float));
    }
  });
  return to;
}

}  // namespace bench
