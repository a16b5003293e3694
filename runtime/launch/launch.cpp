#include "runtime/launch/launch.h"

#include "runtime/launch/failures.h"

namespace ksan::runtime {

uint32_t SeatsOf(const KsanChip& chip, const LaunchShape& shape) {
  return std::min(shape.cube_cores != 0 ? chip.cube_cores : UINT32_MAX,
                  shape.vector_cores != 0 ? chip.vector_cores / shape.vector_cores : UINT32_MAX);
}

Launch::Launch(Machine& machine, CoreSlots& slots, const KsanKernel& kernel, uint32_t blocks,
               std::span<const std::byte> arguments, uint64_t tiling_key)
    : machine_(machine),
      kernel_(kernel),
      shape_{blocks, kernel.cube_cores, kernel.vector_cores},
      arguments_(arguments),
      tiling_key_(tiling_key),
      seats_(SeatsOf(machine.chip(), shape_)),
      lookahead_(*this, slots),
      cross_core_flags_(machine.shadow().context(), shape_),
      deadline_(kernel) {}

KsanStatus Launch::Run() {
  Observer* observer = machine_.observer();
  if (observer != nullptr) {
    observer->BeginLaunch(kernel_, shape_);
  }
  RunBlocks();
  std::vector<CoreSlot*> stuck;
  for (const Block* block : seated_) {
    for (CoreSlot* slot : block != nullptr ? block->cores() : std::span<CoreSlot* const>()) {
      slot->core.dumps().Print(true);
      if (slot->is_resident) {
        stuck.push_back(slot);
      }
    }
  }
  cross_core_flags_.EndLaunch(status_ == KSAN_OK && stuck.empty());
  if (status_ == KSAN_OK && !stuck.empty()) {
    Fail(DescribeDeadlock(stuck, started_), KSAN_KERNEL_DEADLOCK);
  } else if (has_timed_out_) {
    machine_.Refuse(DescribeTimeout(stuck, started_, deadline_.seconds()));
  }
  if (observer != nullptr) {
    observer->EndLaunch(status_ == KSAN_OK);
  }
  return status_;
}

void Launch::RunBlocks() {
  const Deadline::Alarm alarm(deadline_);
  if (const std::optional<uint32_t> seed = machine_.shadow().options().schedule) {
    RunBy(Dice{*seed, machine_.shadow().tasks().current()});
  } else {
    RunInOrder();
  }
  lookahead_.Stop();
}

void Launch::RunInOrder() {
  for (bool has_run = true; has_run && status_ == KSAN_OK;) {
    has_run = false;
    for (Block*& block : seated_) {
      if (status_ == KSAN_OK && block != nullptr && block->CanRun()) {
        GiveTurn(block);
        has_run = true;
      }
    }
    if (Block** block = SeatNext(); block != nullptr && status_ == KSAN_OK) {
      GiveTurn(*block);
      has_run = true;
    }
  }
}

// Blocks still take their seats in order, since one may wait for those before it.
void Launch::RunBy(Dice dice) {
  while (status_ == KSAN_OK) {
    while (SeatNext() != nullptr) {
    }
    const size_t first = dice.Below(seated_.size());
    const auto can_run = [](const Block* block) { return block != nullptr && block->CanRun(); };
    auto chosen = std::find_if(seated_.begin() + first, seated_.end(), can_run);
    chosen = chosen != seated_.end() ? chosen : std::ranges::find_if(seated_, can_run);
    if (chosen == seated_.end()) {
      break;
    }
    GiveTurn(*chosen);
  }
  cached_stores_.WriteBackAll();
}

Block** Launch::SeatNext() {
  const size_t seat = std::ranges::find(seated_, nullptr) - seated_.begin();
  if (status_ != KSAN_OK || started_ == shape_.blocks || seat == seats_) {
    return nullptr;
  }
  seated_.resize(std::max(seated_.size(), seat + 1));
  seated_[seat] = &lookahead_.TakeNext();
  ++started_;
  seated_[seat]->Seat(seat);
  return &seated_[seat];
}

void Launch::GiveTurn(Block*& seated) {
  seated->Run();
  if (seated->has_ended()) {
    ++ended_;
    lookahead_.GiveBack(*std::exchange(seated, nullptr));
  }
}

void Launch::NoteWork() {
  if (started_ < shape_.blocks) {
    lookahead_.Open();
  }
  if (machine_.shadow().options().shows_progress) {
    const auto seconds = static_cast<uint32_t>((Clock::now() - began_) / std::chrono::seconds(1));
    if (std::exchange(seconds_shown_, seconds) != seconds) {
      machine_.ShowProgress({ended_, shape_.blocks, seconds});
    }
  }
}

void Launch::NoteSignal(shadow::Region& region) {
  const shadow::TaskId task = machine_.shadow().tasks().current();
  if (region.signalled_in != task) {
    // No block that runs ahead may be amid a read that could be a poll of this allocation.
    lookahead_.WhilePaused([&] { region.signalled_in = task; });
  }
}

void Launch::Fail(report::Finding why, KsanStatus status) {
  machine_.Refuse(std::move(why));
  status_ = status;
}

void Launch::TimeOut() {
  has_timed_out_ = true;
  status_ = KSAN_KERNEL_DEADLOCK;
}

}  // namespace ksan::runtime
