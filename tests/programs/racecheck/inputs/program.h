// A random program, as the kernel that interprets it and the oracle both read it.
#pragma once

#include <cstdint>
#include <vector>

namespace random_programs {

constexpr uint32_t kUbBytes = 2048;
constexpr uint32_t kGmBytes = 4096;

enum Unit : uint8_t { kScalar, kVector, kLoader, kStorer, kUnits };

enum class Op : uint8_t {
  kLoad,         // GM to UB.
  kStore,        // UB to GM, exact to the byte.
  kAtomicStore,  // Likewise.
  kCompute,      // UB to UB, on the lanes of a mask.
  kFill,
  kScalarRead,
  kScalarWrite,
  kSet,
  kWait,
  kBarrier,
  kBarrierAll,
  kCrossSet,
  kCrossWait
};

// Burst i of an operand starts at address + i * stride. All are in bytes.
struct Operand {
  uint16_t address = 0;
  uint16_t stride = 0;
};

struct Step {
  Op op = Op::kBarrierAll;
  Unit unit = kScalar;  // The one that carries it out.
  Unit peer = kScalar;  // The other end of a flag.
  uint8_t id = 0;
  uint8_t bursts = 1;   // For a vector step, its repeats.
  uint16_t length = 0;  // Of a burst.
  uint64_t mask = 0;    // One bit for each float of a vector step's repeat.
  Operand to;
  Operand from;
};

using Program = std::vector<std::vector<Step>>;  // By core.

}  // namespace random_programs
