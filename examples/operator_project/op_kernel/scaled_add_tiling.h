#pragma once

#include <cstdint>

struct ScaledAddTiling {
  uint32_t length;
  uint32_t tile;
  float alpha;
};
