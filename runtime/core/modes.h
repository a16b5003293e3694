// A core's mode registers. An instruction keeps the values that they had when it was issued.
#pragma once

#include <array>
#include <cstdint>

#include "runtime/abi/common.h"
#include "runtime/cube/cube_modes.h"
#include "shadow/footprint.h"
#include "shadow/stamp.h"

namespace ksan::runtime {

struct VectorMask {
  bool counter = false;  // The low word then counts elements.
  shadow::LaneMask bits = shadow::LaneMask::First(128);
};

enum class AtomicOp : uint8_t { kNone, kAdd, kMax, kMin };

struct AtomicMode {
  AtomicOp op = AtomicOp::kNone;
  KsanType type = KSAN_F32;
};

// Bits of the control register. A kernel starts with half overflowing to infinity.
inline constexpr uint64_t kCtrlKeepsInfinity = uint64_t{1} << 48;
inline constexpr uint64_t kCtrlSaturatesIntegers = uint64_t{1} << 53;
inline constexpr uint64_t kCtrlWrapsConversions = uint64_t{1} << 59;

struct Modes {
  VectorMask mask;
  AtomicMode atomic;
  // The calls that last turned these two modes on.
  shadow::Stamp counter_set;
  shadow::Stamp atomic_set;
  uint64_t ctrl = kCtrlKeepsInfinity;
  uint64_t deq_scale = 0;
  uint64_t lrelu_alpha = 0;
  uint64_t pad_value = 0;
  bool pad_value_set = false;
  std::array<std::array<uint64_t, 8>, 8> va{};
  uint32_t allocated_mutexes = 0;
  CubeModes cube;
};

// Offsets in Space::kRegister.
inline constexpr uint64_t kCompareMaskRegister = 0;
inline constexpr uint64_t kAccumulatorRegister = 16;
inline constexpr uint64_t kExtremumRegister = 24;
inline constexpr uint64_t kKeptCountRegister = 32;
inline constexpr uint64_t kMergeCountRegister = 40;
inline constexpr uint64_t kRegisterBytes = 256;

}  // namespace ksan::runtime
