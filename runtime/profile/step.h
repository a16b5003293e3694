// What a pipe has done, with all that is needed to tell later when it did so.
#pragma once

#include <optional>

#include "runtime/costs/costs.h"
#include "shadow/footprint.h"
#include "shadow/order/snapshot.h"

namespace ksan::runtime::profiling {

struct Step {
  enum class Kind : uint8_t {
    kBegin,
    kEnd,
    kInstruction,
    kSetFlag,
    kWaitFlag,
    kRelease,  // Of a mutex.
    kAcquire,
    kSignal,  // To other cores.
    kAwaitSignal,
    kBarrier,
    // The waits that are no instructions of the program. Each comes just before what it holds up.
    kOrdered,  // By the compiler.
    kPoll,
    kUnitFlag,
  };

  Kind kind{};
  shadow::Pipe pipe{};
  shadow::Pipe peer{};
  bool hands_over = false;  // See Stamp.
  uint32_t run = 0;         // In the recording, as is the operation.
  uint32_t operation = 0;
  uint32_t serial = 0;
  uint32_t time = 0;  // On its pipe's clock.
  Cost cost;
  uint64_t amount = 0;  // See Span.
  uint64_t gm_bytes = 0;
  shadow::Range in_l0c;  // Under a unit flag.
  // What a signal vouches for, or what a barrier or the compiler waits for.
  shadow::Clock own_core;
  shadow::Snapshot other_cores;  // What a wait or a poll comes after.
};

}  // namespace ksan::runtime::profiling
