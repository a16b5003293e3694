// The mode registers that only a cube core's instructions read.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "runtime/abi/cube.h"

namespace ksan::runtime {

struct CubeModes {
  // A window load runs once until it is told to repeat.
  CubeModes() { registers[KSAN_WINDOW_REPEAT] = 1 << 16; }

  std::array<uint64_t, KSAN_CUBE_REGISTERS> registers{};
  // Two bits for each byte of L0B, made at the first use. Queued instructions share them.
  std::shared_ptr<std::vector<uint8_t>> sparse_indices;
};

// Bits of the control register.
inline constexpr uint64_t kCtrlUsesHf32 = uint64_t{1} << 46;
inline constexpr uint64_t kCtrlRoundsHf32Away = uint64_t{1} << 47;

}  // namespace ksan::runtime
