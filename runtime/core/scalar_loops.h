// Remembers where GetValue and SetValue have just been found safe, so that the next turn of their
// loop costs a few comparisons. Whatever else the core does may change that, and ends it.
#pragma once

#include <array>
#include <utility>

#include "runtime/abi/compiler.h"
#include "shadow/footprint.h"
#include "shadow/stamp.h"

namespace ksan::runtime {

class ScalarLoops {
 public:
  // After so many, the core must look up to see whether it is wanted.
  static constexpr uint32_t kAccessesAtOnce = 256;

  void End() { ++era_; }

  void Remember(const KsanLocalTensor& tensor, shadow::Mode mode, shadow::Range safe,
                uint64_t size) {
    loops_[mode == shadow::Mode::kRead ? 0 : 1][tensor.buffer % kTensors] = {
        era_, tensor.buffer, static_cast<uint32_t>(size), safe};
  }
  // Returns how many accesses have been counted since the last time.
  uint32_t Refill() { return kAccessesAtOnce - std::exchange(accesses_left_, kAccessesAtOnce); }

  bool Covers(const KsanLocalTensor& tensor, shadow::Mode mode, shadow::Range bytes) const {
    const Loop& loop = loops_[mode == shadow::Mode::kRead ? 0 : 1][tensor.buffer % kTensors];
    return loop.era == era_ && loop.buffer == tensor.buffer && tensor.space == KSAN_UB &&
           loop.size == bytes.size() && loop.safe.Contains(bytes) && bytes.begin < bytes.end &&
           accesses_left_ != 0;
  }
  void Count() { --accesses_left_; }

 private:
  static constexpr uint32_t kTensors = 8;

  struct Loop {
    uint64_t era = 0;
    uint32_t buffer = 0;
    uint32_t size = 0;
    shadow::Range safe;
  };

  uint64_t era_ = 1;
  uint32_t accesses_left_ = kAccessesAtOnce;
  std::array<std::array<Loop, kTensors>, 2> loops_;
};

}  // namespace ksan::runtime
