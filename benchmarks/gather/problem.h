// Each tile is looked up by one table of indices. Sizes: TILES
#pragma once

#include <cstdint>

#include "../common/measure.h"

namespace bench {

// As good as random: some elements are taken several times, and a third of them never.
inline uint32_t Index(size_t lane) {
  uint32_t mixed = static_cast<uint32_t>(lane) * 0x9e3779b1U;
  mixed = (mixed ^ mixed >> 15) * 0x85ebca6bU;
  return (mixed >> 16) % kTile;
}

inline float Gathered(size_t i) { return X(i / kTile * kTile + Index(i % kTile)); }

}  // namespace bench
