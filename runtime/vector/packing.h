// Copies the lanes of strided repeats into one array and back, so that one loop can serve them all.
#pragma once

#include <cstring>

#include "runtime/vector/lanes.h"

namespace ksan::runtime {

// The first `blocks` blocks of `count` repeats.
struct BlockBatch {
  uint64_t first;
  uint64_t count;
  uint64_t blocks;

  // Calls visit(offset in the operand, offset in the array) for each block.
  template <typename Visit>
  void ForEachBlock(VectorOperand operand, Visit visit) const {
    const BlockBatch batch = *this;  // So that no store can seem to change it.
    uint64_t packed = 0;
    for (uint64_t repeat = batch.first; repeat < batch.first + batch.count; ++repeat) {
      uint64_t strided = repeat * operand.repeat_stride;
      for (uint64_t block = 0; block < batch.blocks; ++block) {
        visit(strided, packed);
        strided += operand.block_stride;
        packed += kBlockBytes;
      }
    }
  }

  void Pack(std::byte* array, const std::byte* from, const VectorOperand& operand) const {
    ForEachBlock(operand, [=](uint64_t strided, uint64_t packed) {
      std::memcpy(array + packed, from + strided, kBlockBytes);
    });
  }

  void Unpack(std::byte* to, const VectorOperand& operand, const std::byte* array) const {
    ForEachBlock(operand, [=](uint64_t strided, uint64_t packed) {
      std::memcpy(to + strided, array + packed, kBlockBytes);
    });
  }
};

}  // namespace ksan::runtime
