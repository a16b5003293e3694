// Happens-before among one core's pipes, and from other cores to them.
//
// A pipe starts its instructions in order but may finish them in any, so it does not order its
// own accesses: only a flag or a barrier publishes that they have finished. The scalar unit is
// also the one that issues, so all that it has waited for is known to whatever it issues later.
#pragma once

#include <utility>
#include <vector>

#include "shadow/order/clock.h"
#include "shadow/order/snapshot.h"

namespace ksan::shadow {

class CoreOrder {
 public:
  void Reset(uint32_t core) {
    core_ = core;
    known_ = {};
    started_ = {};
    snapshots_.assign(1, {});
  }

  uint32_t core() const { return core_; }

  // What the pipe's next instruction comes after.
  const Clock& known(Pipe pipe) const { return known_[Index(pipe)]; }

  // Puts the pipe back to what it once knew, to judge an access of that time. Returns what to
  // restore.
  Clock Rewind(Pipe pipe, const Clock& known) { return std::exchange(known_[Index(pipe)], known); }

  uint32_t NextTime(Pipe pipe) const { return started_[Index(pipe)] + 1; }
  // Returns the instruction's time. `at_issue` is known(Pipe::kS) as it was at its issue.
  uint32_t Start(Pipe pipe, const Clock& at_issue) {
    const uint32_t time = ++started_[Index(pipe)];
    if (pipe == Pipe::kS) {
      known_[Index(pipe)].issued = time;
    } else {
      Acquire(pipe, at_issue);
    }
    return time;
  }

  // What holds once all that the pipe has started has finished.
  Clock Release(Pipe pipe) const {
    Clock clock;
    Release(pipe, clock);
    return clock;
  }
  void Release(Pipe pipe, Clock& clock) const {
    clock = known(pipe);
    clock.finished[Index(pipe)] = started_[Index(pipe)];
  }

  void Acquire(Pipe pipe, const Clock& clock) { known_[Index(pipe)].Join(clock); }

  // A barrier on one pipe if `from` is `to`, or else a flag that is set and waited for at once.
  void Synchronize(Pipe from, Pipe to) { Acquire(to, Release(from)); }

  // The same, placed before the instruction that `to` has just started.
  void SynchronizeBefore(Pipe from, Pipe to) {
    Clock clock = Release(from);
    clock.finished[Index(from)] -= from == to ? 1 : 0;
    Acquire(to, clock);
  }

  const Snapshot& SnapshotOf(const Clock& clock) const { return snapshots_[clock.snapshot]; }

  Snapshot Export(const Clock& clock) const { return SnapshotOf(clock).With(core_, clock); }

  void Import(Pipe pipe, const Snapshot& snapshot) {
    if (Snapshot joined = snapshots_.back().Join(snapshot); !joined.IsSame(snapshots_.back())) {
      snapshots_.push_back(std::move(joined));
    }
    const Clock* own = snapshot.Find(core_);
    Clock learned = own != nullptr ? *own : Clock{};
    learned.snapshot = snapshots_.size() - 1;
    Acquire(pipe, learned);
  }

  // Whether `clock` knows that an instruction of the same launch has finished. Between cores a
  // scalar access needs only to have been issued: what remains is the cache's matter.
  bool Knows(const Clock& clock, uint32_t core, Pipe pipe, uint32_t time) const {
    if (core == core_) {
      return clock.finished[Index(pipe)] >= time;
    }
    const Clock* remote = SnapshotOf(clock).Find(core);
    return remote != nullptr && remote->Reached(pipe) >= time;
  }

 private:
  uint32_t core_ = 0;
  std::array<Clock, kPipeCount> known_{};
  std::array<uint32_t, kPipeCount> started_{};
  std::vector<Snapshot> snapshots_{1};
};

}  // namespace ksan::shadow
