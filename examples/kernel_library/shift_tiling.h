#pragma once

#include <cstdint>

struct ShiftTiling {
  uint32_t per_block;
  float addend;
};
