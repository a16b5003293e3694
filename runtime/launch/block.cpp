#include "runtime/launch/block.h"

#include "runtime/debug/debug.h"
#include "runtime/launch/failures.h"
#include "runtime/launch/launch.h"

namespace ksan::runtime {
namespace {

constexpr size_t kArgumentAlignment = 64;
// For so many of the deadline's signals, a core may still come to a call of the runtime.
constexpr uint32_t kSignalsOfGrace = 4;

size_t RoomFor(std::span<const std::byte> arguments) {
  return (arguments.size() / kArgumentAlignment + 1) * kArgumentAlignment;
}

}  // namespace

Block::Block(Launch& launch, std::vector<CoreSlot*> cores)
    : launch_(launch),
      cores_(std::move(cores)),
      own_flags_(launch.machine().shadow().context(), launch.shape()) {}

void Block::Begin(uint32_t index) {
  index_ = index;
  states_.Clear();
  progress_ = &launch_.progress();
  running_ = 0;
  has_run_ = has_polled_ = is_interrupted_ = is_ahead_ = needs_turn_ = is_long_ = false;
  BlockSetup setup{.scheduler = this,
                   .kernel = &launch_.kernel(),
                   .task = launch_.machine().shadow().tasks().current(),
                   .shape = launch_.shape(),
                   .block = index,
                   .tiling_key = launch_.tiling_key()};
  std::ranges::transform(cores_, setup.block_cores.begin() + (1 - setup.shape.cube_cores),
                         [](CoreSlot* slot) { return &slot->core; });
  // All begin before any runs, since one may write another's memory.
  for (CoreSlot* slot : cores_) {
    slot->is_resident = true;
    slot->is_ready = nullptr;
    slot->waiting_at = {};
    slot->stall = {};
    slot->fiber.Prepare([this, slot] { RunCore(*slot); }, RoomFor(launch_.arguments()));
    setup.stack = slot->fiber.stack();
    if (const auto seed = launch_.machine().shadow().options().schedule) {
      const uint32_t core = setup.shape.IdOf(slot->core.is_cube(), index, setup.subblock);
      setup.schedule = &slot->schedule.emplace(slot->core, launch_.cached_stores(),
                                               Dice{*seed, setup.task, core});
    }
    slot->core.BeginBlock(setup);
    setup.subblock += slot->core.is_cube() ? 0 : 1;
  }
}

void Block::BeginAhead(uint32_t index, shadow::Backlog& backlog) {
  Begin(index);
  is_ahead_ = true;
  own_progress_ = 0;
  progress_ = &own_progress_;
  backlog_ = &backlog;
  for (CoreSlot* slot : cores_) {
    slot->core.shadow().backlog = backlog_;
  }
}

void Block::Seat(uint32_t seat) {
  seat_ = seat;
  if (std::exchange(is_ahead_, false)) {
    CatchUp();
  }
}

void Block::CatchUp() {
  for (CoreSlot* slot : cores_) {
    slot->core.shadow().backlog = nullptr;
  }
  for (const shadow::Backlog::Use& use : backlog_->uses()) {
    if (!use.held.empty()) {
      NoteSignal(*use.region);
    }
  }
  shadow::Shadow& shadow = launch_.machine().shadow();
  shadow.CatchUp(*backlog_);
  for (CoreSlot* slot : cores_) {
    if (!slot->is_resident) {
      shadow.EndBlock(slot->core.shadow());
    }
  }
  launch_.cross_core_flags().TakeOver(own_flags_);
  progress_ = &launch_.progress();
  *progress_ += own_progress_;
  must_pause_ = false;
  if (crash_) {
    launch_.Fail(*crash_, KSAN_KERNEL_FAULT);
  } else if (has_timed_out_) {
    launch_.TimeOut();
  }
}

bool Block::CanRun() const {
  return std::ranges::any_of(cores_, [this](const CoreSlot* slot) { return CanRun(*slot); });
}

bool Block::CanRun(const CoreSlot& slot) const {
  return slot.is_resident &&
         (slot.is_ready != nullptr ? (*slot.is_ready)() : !slot.stall.IsStalled(*progress_));
}

void Block::Run() {
  for (bool goes_on = true; goes_on;) {
    for (; running_ < cores_.size(); ++running_) {
      CoreSlot& slot = *cores_[running_];
      if (std::exchange(is_interrupted_, false) || CanRun(slot)) {
        has_run_ = true;
        Core::SetRunning(&slot.core);
        slot.fiber.Resume();
        Core::SetRunning(nullptr);
      }
      if (is_interrupted_) {
        return;
      }
    }
    goes_on = has_run_ && !has_polled_;
    running_ = 0;
    has_run_ = has_polled_ = false;
  }
}

void Block::RunCore(CoreSlot& slot) {
  const std::span<const std::byte> given = launch_.arguments();
  auto* arguments = reinterpret_cast<std::byte*>(slot.fiber.stack().end - RoomFor(given));
  std::ranges::copy(given, arguments);
  slot.core.set_stack_end(reinterpret_cast<uintptr_t>(__builtin_frame_address(0)));
  const KsanKernel& kernel = launch_.kernel();
  ShowBlockToDebugger(slot.core, kernel.symbol);
  (slot.core.is_cube() ? kernel.cube_entry : kernel.vector_entry)(arguments);
  slot.core.set_watched(false);
  slot.core.EndBlock();
  if (!is_ahead_) {
    launch_.machine().shadow().EndBlock(slot.core.shadow());
  }
  slot.is_resident = false;
}

void Block::Interrupt() {
  is_interrupted_ = true;
  cores_[running_]->fiber.Suspend();
}

void Block::TakeTurn() {
  if (is_ahead_) {
    needs_turn_ = true;
    Interrupt();
  }
}

void Block::AskToPause() {
  must_pause_ = true;
  for (CoreSlot* slot : cores_) {
    slot->core.set_watched(true);
  }
}

void Block::WaitUntil(const shadow::Stamp& wait, const std::function<bool()>& is_ready) {
  if (!is_ready()) {
    CoreSlot& slot = *cores_[running_];
    slot.is_ready = &is_ready;
    slot.waiting_at = wait;
    slot.fiber.Suspend();
    slot.is_ready = nullptr;
    slot.waiting_at = {};
  }
}

void Block::Yield(const shadow::Stamp& read, bool is_spinning) {
  TakeTurn();
  CoreSlot& slot = *cores_[running_];
  if (slot.schedule && read.on_core()) {
    slot.schedule->Polls();
  }
  if (is_spinning) {
    slot.stall.NoteSpin(*progress_);
  } else if (slot.stall.IsStalled(*progress_)) {
    return;  // It is named at its poll.
  }
  slot.waiting_at = read;
  slot.core.set_watched(slot.stall.IsWatching(*progress_));
  has_polled_ = true;
  slot.fiber.Suspend();
  if (launch_.deadline().has_passed()) {
    TimeOut(read);
  }
}

void Block::NoteWork() {
  is_long_ = true;
  if (!is_ahead_) {
    launch_.NoteWork();
  }
}

void Block::NoteSignal(shadow::Region& region) { launch_.NoteSignal(region); }

void Block::Watch() {
  CoreSlot& slot = *cores_[running_];
  if (launch_.deadline().has_passed()) {
    TimeOut(slot.core.StampOf(Pipe::kS, ""));
  }
  if (slot.stall.IsWatching(*progress_)) {
    slot.stall.Sample(slot.core.stack().end, slot.core.used_ub());
    return;
  }
  // In this order, so that no request is missed.
  slot.core.set_watched(false);
  if (is_ahead_ && must_pause_.exchange(false)) {
    Interrupt();
  }
}

void Block::EndLaunch(report::Finding why, KsanStatus status) {
  TakeTurn();
  launch_.Fail(std::move(why), status);
  Interrupt();
  std::abort();  // A launch that has ended resumes no core.
}

void Block::Crash(const siginfo_t& signal, const ucontext_t& context) {
  report::Finding finding = DescribeCrash(*cores_[running_], signal, context);
  // The handler's stack is this thread's, so the core cannot go on in its turn.
  if (is_ahead_) {
    crash_ = finding;
  }
  EndLaunch(std::move(finding), KSAN_KERNEL_FAULT);
}

void Block::NoteOvertime(const ucontext_t& context) {
  CoreSlot& slot = *cores_[running_];
  slot.core.set_watched(true);
  if (++overtime_signals_ > kSignalsOfGrace &&
      launch_.deadline().MayStopAt(context, slot.core.stack()) && !has_timed_out_.exchange(true)) {
    TimeOut(StampOfInterrupted(slot.core, context));
  }
}

void Block::TimeOut(const shadow::Stamp& at) {
  has_timed_out_ = true;
  cores_[running_]->waiting_at = at;
  // A block that runs ahead ends the launch only if its turn comes.
  TakeTurn();
  launch_.TimeOut();
  Interrupt();
  std::abort();  // A launch that has ended resumes no core.
}

uint32_t Block::NumberOnChip(const Core& core) {
  TakeTurn();
  return launch_.NumberOf(seat_, core.is_cube(), core.subblock_index());
}

Rendezvous& Block::rendezvous() {
  TakeTurn();
  return launch_.rendezvous();
}

CrossCoreFlags& Block::cross_core_flags() {
  return is_ahead_ ? own_flags_ : launch_.cross_core_flags();
}

}  // namespace ksan::runtime
