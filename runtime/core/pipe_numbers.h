// From the language's pipe numbers to a vector core's pipes.
#pragma once

#include <optional>

#include "runtime/abi/common.h"
#include "shadow/order/clock.h"

namespace ksan::runtime {

// None for a cube core's pipes, whose flags and barriers do nothing on a vector core.
inline std::optional<shadow::Pipe> VectorPipe(uint32_t number) {
  switch (number) {
    case KSAN_PIPE_S:
      return shadow::Pipe::kS;
    case KSAN_PIPE_V:
      return shadow::Pipe::kV;
    case KSAN_PIPE_MTE2:
      return shadow::Pipe::kMte2;
    case KSAN_PIPE_MTE3:
      return shadow::Pipe::kMte3;
    default:
      return std::nullopt;
  }
}

}  // namespace ksan::runtime
