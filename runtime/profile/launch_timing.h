// Seats the blocks of a launch on the chip, and times their steps.
//
// The model runs the blocks one after the other, but on the chip each takes the seat that is free
// first. Steps come in an order in which none is before what it waits for.
#pragma once

#include <set>
#include <unordered_map>

#include "runtime/core/core_place.h"
#include "runtime/profile/core_timing.h"

namespace ksan::runtime::profiling {

class LaunchTiming {
 public:
  // The recording has the cores of so many `seats`, in their order within a block.
  LaunchTiming(const Costs& costs, profile::Recording& recording, LaunchShape shape,
               uint32_t seats);

  void Take(const std::vector<Step>& steps, double gm_cycles_per_byte);
  void Finish();

 private:
  using Position = std::list<CoreTiming>::iterator;

  struct Seated {
    uint32_t seat = 0;
    uint64_t start = 0;
    uint64_t end = 0;
    uint32_t running = 0;
  };

  void Begin(uint32_t run);
  void End(uint32_t run);

  TimingContext context_;
  const LaunchShape shape_;
  std::set<std::pair<uint64_t, uint32_t>> free_seats_;  // Since when, and which.
  std::unordered_map<uint32_t, Seated> blocks_;
  std::unordered_map<uint32_t, Position> running_;
  std::deque<Position> ended_;
};

}  // namespace ksan::runtime::profiling
