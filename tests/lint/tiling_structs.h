// The structs that an operator's build derives from the host code of the tests' operators.
#pragma once

#include <cstdint>

#include "kernel_tiling/kernel_tiling.h"

struct SumTiling {
  uint16_t length;
  struct {
    uint8_t count;
    int16_t values[4];
  } weights;
  uint64_t overrun;
};

struct ProbeTiling {
  int64_t count;
};

struct LinearTiling {
  uint32_t column_blocks;
  TCubeTiling cube;
};
