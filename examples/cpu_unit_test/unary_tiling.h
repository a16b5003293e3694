#pragma once

#include <cstdint>

constexpr uint64_t kAbsKey = 1;
constexpr uint64_t kReluKey = 2;

struct UnaryTiling {
  uint32_t per_block;
};
