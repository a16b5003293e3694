// Fills in a SoftMaxTiling, on the host or in a kernel.
#pragma once

#include <cstdint>

namespace ksan {

// It takes `fitting` rows at a time: all of them, or else a multiple of 8 if it can.
template <typename Tiling>
constexpr Tiling SplitSoftMax(uint32_t rows, uint32_t columns, uint32_t per_block,
                              uint32_t fitting) {
  const uint32_t split = fitting >= rows ? rows : fitting > 8 ? fitting / 8 * 8 : fitting;
  const uint32_t tail = split != 0 ? rows % split : 0;
  Tiling tiling;
  tiling.srcM = tiling.outMaxM = rows;
  tiling.srcK = tiling.splitK = columns;
  tiling.outMaxK = tiling.reduceK = per_block;
  tiling.splitM = tiling.reduceM = split;
  tiling.srcSize = rows * columns;
  tiling.outMaxSize = rows * per_block;
  tiling.splitSize = split * columns;
  tiling.reduceSize = split * per_block;
  tiling.rangeM = split != 0 ? rows / split : 0;
  tiling.tailM = tail;
  tiling.tailSplitSize = tail * columns;
  tiling.tailReduceSize = tail * per_block;
  return tiling;
}

}  // namespace ksan
