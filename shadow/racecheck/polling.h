// Synchronisation that kernels write by hand: one core writes a flag in GM, and another polls it.
//
// A poll is an unordered read like any racy one; what sets it apart is that it would have gone
// round again. So a small unordered read is first given the value from before the writes that it
// is not ordered after, which the hardware could give it too. If the core then spins on it, the
// place is a poll: from then on it gets the true value, and is ordered after what the writers had
// waited for. If the core goes on, the read was a race.
#pragma once

#include <set>
#include <unordered_map>

#include "shadow/context.h"
#include "shadow/racecheck/bytes_by_core.h"

namespace ksan::shadow {

class Polling {
 public:
  static constexpr uint64_t kLargestSignal = 512;
  static constexpr uint64_t kLargestPoll = 4096;
  // Together these bound the cost in a kernel that really races.
  static constexpr size_t kSavedWrites = 4096;
  static constexpr uint32_t kOldValuesPerPlace = 8192;

  static bool MayBeSignal(const Operand& operand) {
    return operand.space == Space::kGm && operand.hull.size() <= kLargestSignal;
  }
  static bool MayBePoll(const Operand& operand) {
    return operand.space == Space::kGm && operand.hull.size() <= kLargestPoll;
  }

  void Clear();

  void MarkPoll(PlaceId place) { polls_.insert(place); }
  bool IsPoll(PlaceId place) const { return polls_.contains(place); }

  void MarkPolled(uint32_t core, Range bytes) { polled_.Add(core, bytes); }
  bool HasPolled(uint32_t core, Range bytes) const { return polled_.Overlaps(core, bytes); }

  // Keeps what a write comes after, for a poll that sees it. The result is never 0.
  uint32_t Publish(const Event& write);
  // `flushed` is when a scalar store left its core's cache, or 0.
  void Acquire(const Event& poll, const Access& write, uint32_t flushed);

  void SaveOldValue(const Stamp& write, Range bytes, const std::byte* value);
  // Returns `value` without the writes that `read` is not ordered after.
  const std::byte* OldValue(const Event& read, Range bytes, const std::byte* value);

 private:
  struct Signal {
    uint32_t core;
    Clock clock;
    Snapshot snapshot;
  };
  struct SavedWrite {
    Stamp stamp;
    Range bytes;
    std::array<std::byte, kLargestSignal> value;
  };

  std::set<PlaceId> polls_;
  BytesByCore polled_;
  std::vector<Signal> signals_;
  std::vector<SavedWrite> saved_;
  uint64_t saved_count_ = 0;
  std::unordered_map<PlaceId, uint32_t> old_values_given_;
  std::vector<std::byte> old_value_;
};

}  // namespace ksan::shadow
