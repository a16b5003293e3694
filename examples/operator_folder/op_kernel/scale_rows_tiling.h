#pragma once

#include <cstdint>

struct ScaleRowsTiling {
  int64_t rows;
  int64_t columns;
  int64_t rows_per_block;
  float shift;
};
