// Makes sure that blocks run ahead of the first, which would otherwise be a matter of timing.
#pragma once

#include <atomic>
#include <chrono>
#include <thread>

#include "twins.h"

namespace test {

constexpr uint32_t kBlocks = 4;

using Meet = void (*)(int64_t block);

// A kernel calls this first. Block 0 works until the launch seems worth other threads.
__aicore__ inline void Begin(Meet meet) {
  const int64_t block = AscendC::GetBlockIdx();
  for (int i = 0; i < 600 && block == 0; ++i) {
    AscendC::Duplicate(Ub(40), 0.0F, 8);
    AscendC::PipeBarrier<PIPE_V>();
  }
  meet(block);
}

inline void GoOn(int64_t /*block*/) {}

// Block 0 waits for the others to begin, and then gives them a lead.
inline void WaitForOthers(int64_t block) {
  using namespace std::chrono_literals;
  static std::atomic<uint32_t> begun = 0;
  if (block != 0) {
    ++begun;
    return;
  }
  for (int tries = 0; begun < kBlocks - 1; ++tries) {
    Require(tries < 60000, "the other blocks did not begin before their turn");
    std::this_thread::sleep_for(1ms);
  }
  begun = 0;
  std::this_thread::sleep_for(10ms);
}

// By the environment, so that both runs have the same command line.
inline Meet Meeting() { return std::getenv("MEET") != nullptr ? WaitForOthers : GoOn; }

}  // namespace test
