#include "runtime/schedule/core_schedule.h"

#include "runtime/core/core.h"

namespace ksan::runtime {

using shadow::AutoSync;
using shadow::Mode;
using shadow::Space;
using shadow::Stamp;

constexpr uint32_t kLongNap = 64;  // In turns.

CoreSchedule::CoreSchedule(Core& core, CachedStores& cache, Dice dice)
    : core_(core),
      cache_(cache),
      dice_(dice),
      longest_hold_(dice_.OneIn(4) ? 1 + dice_.Below(8) : 64),
      issues_per_turn_(2U << 3 * dice_.Below(4)),
      writes_late_(dice_.OneIn(2)) {
  for (size_t index = 0; index < shadow::kPipeCount; ++index) {
    if (const auto pipe = static_cast<Pipe>(index); pipe != Pipe::kS && dice_.OneIn(2)) {
      slow_pipes_.insert(slow_pipes_.begin() + dice_.Below(slow_pipes_.size() + 1), pipe);
    }
  }
}

// The usual order leaves a core only where it waits. A poll that came between a store and its flush
// would be told that the flush is missing.
void CoreSchedule::MaybeGiveWay(uint32_t one_in) {
  if (dice_.OneIn(one_in) && cache_.DirtyLines(core_.id()) == 0) {
    GiveWay(dice_.OneIn(16) ? kLongNap : 1);
  }
}

void CoreSchedule::GiveWay(uint32_t turns) {
  for (; turns != 0; --turns) {
    core_.scheduler().Yield({}, false);
  }
}

void CoreSchedule::BeforeIssue(const Stamp& by) {
  MaybeGiveWay(issues_per_turn_);
  ++issues_;
  for (const Pipe pipe : slow_pipes_) {
    const std::deque<uint64_t>& holds = holds_[Index(pipe)];
    if (!holds.empty() && issues_ - holds.front() > longest_hold_) {
      LetGo(Index(pipe));
    }
  }
  if (std::ranges::count(slow_pipes_, by.pipe) != 0) {
    Hold(by.pipe);
  }
}

void CoreSchedule::BeforeScalarAccess(const Stamp& by, Space space) {
  // The result registers are interlocked.
  if (by.auto_sync != AutoSync::kOff || space == Space::kRegister) {
    LetAllGo();
    for (size_t pipe = 0; pipe < shadow::kPipeCount; ++pipe) {
      late_writes_.Forget(static_cast<Pipe>(pipe));
    }
  }
}

void CoreSchedule::Hold(Pipe pipe) {
  const uint64_t& let_go = let_go_[Index(pipe)];
  holds_[Index(pipe)].push_back(issues_);
  core_.pipes().WaitUntil(pipe, {}, nullptr, [&let_go, turn = let_go + holds_[Index(pipe)].size()] {
    return let_go >= turn;
  });
}

void CoreSchedule::LetGo(size_t pipe) {
  holds_[pipe].pop_front();
  ++let_go_[pipe];
  core_.pipes().RetryAll();
}

void CoreSchedule::LetGoUntil(const std::function<bool()>& is_ready) {
  MaybeGiveWay(std::min(issues_per_turn_, 16U));
  for (const Pipe pipe : slow_pipes_) {
    while (!holds_[Index(pipe)].empty() && !is_ready()) {
      LetGo(Index(pipe));
    }
  }
}

void CoreSchedule::LetAllGo() {
  for (const Pipe pipe : slow_pipes_) {
    while (!holds_[Index(pipe)].empty()) {
      LetGo(Index(pipe));
    }
  }
}

bool CoreSchedule::MayLandLate(const Stamp& by, const shadow::Operand& operand) const {
  return writes_late_ && operand.mode == Mode::kWrite && operand.space != Space::kRegister &&
         !by.is_interlocked && (by.pipe != Pipe::kV || by.auto_sync == AutoSync::kOff);
}

std::byte* CoreSchedule::Declare(const shadow::Event& event, const shadow::Operand& operand,
                                 std::byte* data) {
  const Stamp& by = event.stamp;
  if (by.pipe == Pipe::kV && by.auto_sync != AutoSync::kOff) {
    late_writes_.Forget(Pipe::kV);
  }
  if (operand.hull.empty() || !operand.is_legal() ||
      (operand.space == Space::kGm && core_.machine().shadow().races().MayBeExempt(operand.hull))) {
    return data;
  }
  if (by.is_cached) {
    return operand.mode == Mode::kRead
               ? const_cast<std::byte*>(cache_.Load(by.core, operand.hull, data))
               : cache_.Store(by.core, operand.hull, data);
  }
  if (!by.is_scalar()) {
    late_writes_.Expose(event, operand);
    if (MayLandLate(by, operand)) {
      late_writes_.Delay(by, operand, data);
    }
  }
  return data;
}

void CoreSchedule::Flush(uint64_t address, bool entire) {
  // racecheck knows of the flush by now, so here a core may give way with the lines that it covers.
  if (const size_t dirty = cache_.DirtyLines(core_.id());
      dirty != 0 && (entire || (dirty == 1 && cache_.IsDirty(core_.id(), address))) &&
      dice_.OneIn(2)) {
    GiveWay(kLongNap);
  }
  if (entire ? cache_.WriteBack(core_.id()) : cache_.WriteBack(core_.id(), address)) {
    core_.NoteProgress();
  }
}

void CoreSchedule::Overlay(uint64_t address, std::span<std::byte> copy) {
  std::memmove(copy.data(), cache_.Load(core_.id(), {address, address + copy.size()}, copy.data()),
               copy.size());
}

void CoreSchedule::Polls() {
  if (cache_.WriteBackEnded()) {
    core_.scheduler().NoteProgress();
  }
}

void CoreSchedule::EndBlock() {
  // A core that has stopped polling, for want of news, must look again.
  if (cache_.DirtyLines(core_.id()) != 0) {
    core_.scheduler().NoteProgress();
  }
  cache_.EndCore(core_.id());
}

}  // namespace ksan::runtime
