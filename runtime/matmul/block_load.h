// Brings a base block of either input from L1 to L0, in one instruction. The chip takes several,
// which differ with the type and the orientation.
#pragma once

#include "runtime/matmul/operands.h"

namespace ksan::runtime::matmul {

// Part of a matrix in NZ.
struct BlockInL1 {
  uint64_t address = 0;
  uint64_t column_stride = 0;  // Bytes from one column of blocks to the next.
  uint32_t rows = 0;
  uint32_t columns = 0;
  bool rows_are_k = false;
};

// Lays the block out as Mmad reads it in `to`, with zeros around it.
void LoadBlock(Core& core, const BlockInL1& block, KsanType type, shadow::Space to,
               uint64_t address);

}  // namespace ksan::runtime::matmul
