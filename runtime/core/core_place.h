// Where a core stands in its launch, and which pipes and memories that gives it.
#pragma once

#include <optional>

#include "runtime/abi/common.h"
#include "shadow/space.h"
#include "shadow/stamp.h"

namespace ksan::runtime {

// A block is up to one cube core, and up to two vector cores.
struct LaunchShape {
  uint32_t blocks = 0;
  uint32_t cube_cores = 0;
  uint32_t vector_cores = 0;

  uint32_t CoresPerBlock(bool is_cube) const { return is_cube ? cube_cores : vector_cores; }
  // As in Stamp::core.
  uint32_t IdOf(bool is_cube, uint32_t block, uint32_t subblock) const {
    return is_cube ? shadow::kFirstCubeCore + block : block * vector_cores + subblock;
  }
};

constexpr bool HasPipe(bool is_cube, shadow::Pipe pipe) {
  using enum shadow::Pipe;
  return pipe == kS || pipe == kMte2 || pipe == kMte3 || (pipe == kV) != is_cube;
}

constexpr bool HasMemory(bool is_cube, shadow::Space space) {
  using enum shadow::Space;
  return space != kGm && (space == kUb || space == kRegister) != is_cube;
}

// From the language's pipe numbers. None for PIPE_ALL.
constexpr std::optional<shadow::Pipe> PipeNumbered(uint32_t number) {
  if (number == KSAN_PIPE_FIX) {
    return shadow::Pipe::kFix;
  }
  return number < KSAN_PIPE_ALL ? std::optional(static_cast<shadow::Pipe>(number)) : std::nullopt;
}

}  // namespace ksan::runtime
