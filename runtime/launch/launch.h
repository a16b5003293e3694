// Runs the blocks of one launch on the chip's cores.
//
// Blocks take turns. One runs until it ends, waits or polls, and only then is another one started.
// No more are resident than the chip has seats for, as on hardware. When nothing can run, that is a
// deadlock. Other threads may do the next blocks' work early, which changes none of this.
#pragma once

#include <chrono>

#include "runtime/launch/deadline.h"
#include "runtime/launch/lookahead.h"

namespace ksan::runtime {

// How many of its blocks the chip can hold at once.
uint32_t SeatsOf(const KsanChip& chip, const LaunchShape& shape);

class Launch {
 public:
  Launch(Machine& machine, CoreSlots& slots, const KsanKernel& kernel, uint32_t blocks,
         std::span<const std::byte> arguments, uint64_t tiling_key);

  KsanStatus Run();

  // For any block.
  Machine& machine() const { return machine_; }
  const KsanKernel& kernel() const { return kernel_; }
  const LaunchShape& shape() const { return shape_; }
  std::span<const std::byte> arguments() const { return arguments_; }
  uint64_t tiling_key() const { return tiling_key_; }
  uint32_t seats() const { return seats_; }
  Deadline& deadline() { return deadline_; }
  uint32_t NumberOf(uint32_t seat, bool is_cube, uint32_t subblock) const {
    return is_cube ? machine_.chip().vector_cores + seat : seat * shape_.vector_cores + subblock;
  }

  // For the block whose turn it is.
  Rendezvous& rendezvous() { return rendezvous_; }
  CrossCoreFlags& cross_core_flags() { return cross_core_flags_; }
  CachedStores& cached_stores() { return cached_stores_; }
  // Changes whenever something happens that a polling core might see.
  uint64_t& progress() { return progress_; }
  void NoteWork();
  void NoteSignal(shadow::Region& region);
  void Fail(report::Finding why, KsanStatus status);
  void TimeOut();

 private:
  using Clock = std::chrono::steady_clock;

  void RunBlocks();
  void RunInOrder();
  void RunBy(Dice dice);
  // Null if there is no block or no seat left.
  Block** SeatNext();
  void GiveTurn(Block*& seated);

  Machine& machine_;
  const KsanKernel& kernel_;
  const LaunchShape shape_;
  const std::span<const std::byte> arguments_;
  const uint64_t tiling_key_;
  const uint32_t seats_;

  Lookahead lookahead_;
  alignas(shadow::kCacheLine) Rendezvous rendezvous_;
  CrossCoreFlags cross_core_flags_;
  CachedStores cached_stores_;
  std::vector<Block*> seated_;  // By seat, and null for a free one.
  uint32_t started_ = 0;
  uint32_t ended_ = 0;
  uint64_t progress_ = 1;
  KsanStatus status_ = KSAN_OK;
  const Clock::time_point began_ = Clock::now();
  uint32_t seconds_shown_ = 0;
  bool has_timed_out_ = false;
  Deadline deadline_;
};

}  // namespace ksan::runtime
