#include "runtime/launch/launch.h"

#include <fmt/format.h>

#include "runtime/debug/debug.h"
#include "runtime/device/advice.h"
#include "runtime/launch/host_cpu.h"

namespace ksan::runtime {
namespace {

using report::Finding;
using report::Kind;

constexpr size_t kArgumentAlignment = 64;
constexpr size_t kDeepestStack = 64;

std::string NameOf(const siginfo_t& signal, bool is_below_stack) {
  switch (signal.si_signo) {
    case SIGFPE:
      return "integer division by zero, or its overflow";
    case SIGILL:
    case SIGTRAP:
      return "trap, or the end of a function that must return a value";
    default:
      return is_below_stack ? "stack overflow" : "segmentation fault";
  }
}

}  // namespace

Launch::Launch(Machine& machine, CoreSlots& slots, const KsanKernel& kernel, uint32_t blocks,
               std::span<const std::byte> arguments)
    : machine_(machine),
      slots_(slots),
      kernel_(kernel),
      shape_{blocks, kernel.cube_cores, kernel.vector_cores},
      arguments_(arguments),
      arguments_room_((arguments.size() / kArgumentAlignment + 1) * kArgumentAlignment),
      cross_core_flags_(machine.shadow().context(), shape_) {}

KsanStatus Launch::Run() {
  for (bool has_run = true; has_run && status_ == KSAN_OK;) {
    has_run = false;
    for (CoreSlot* slot : used_) {
      if (status_ == KSAN_OK && CanRun(*slot)) {
        Resume(*slot);
        has_run = true;
      }
    }
    has_run = (status_ == KSAN_OK && StartBlock()) || has_run;
  }
  for (CoreSlot* slot : used_) {
    slot->core.dumps().Print(true);
  }
  cross_core_flags_.EndLaunch(status_ == KSAN_OK && resident_ == 0);
  if (status_ == KSAN_OK && resident_ != 0) {
    ReportDeadlock();
  }
  for (CoreSlot* slot : used_) {
    slot->is_resident = false;
  }
  return status_;
}

bool Launch::CanRun(const CoreSlot& slot) const {
  return slot.is_resident &&
         (slot.is_ready != nullptr ? (*slot.is_ready)() : !slot.stall.IsStalled(progress_));
}

std::span<CoreSlot* const> Launch::FreeSeat() {
  const size_t width = shape_.cube_cores + shape_.vector_cores;
  for (size_t first = 0; first < used_.size(); first += width) {
    const auto seat = std::span(used_).subspan(first, width);
    if (std::ranges::none_of(seat, &CoreSlot::is_resident)) {
      return seat;
    }
  }
  const KsanChip& chip = machine_.chip();
  const uint32_t seats = used_.size() / width;
  if (seats * shape_.cube_cores == chip.cube_cores ||
      seats * shape_.vector_cores == chip.vector_cores) {
    return {};
  }
  const auto use = [&](uint32_t number, bool is_cube) {
    used_.push_back(&slots_.try_emplace(number, machine_, number, is_cube).first->second);
  };
  if (shape_.cube_cores != 0) {
    use(chip.vector_cores + seats, true);
  }
  for (uint32_t subblock = 0; subblock < shape_.vector_cores; ++subblock) {
    use(seats * shape_.vector_cores + subblock, false);
  }
  return std::span(used_).last(width);
}

bool Launch::StartBlock() {
  if (started_ == shape_.blocks) {
    return false;
  }
  const std::span<CoreSlot* const> seat = FreeSeat();
  BlockSetup setup{.scheduler = this,
                   .kernel = &kernel_,
                   .task = machine_.shadow().tasks().current(),
                   .shape = shape_,
                   .block = started_};
  std::ranges::transform(seat, setup.block_cores.begin() + (1 - shape_.cube_cores),
                         [](CoreSlot* slot) { return &slot->core; });
  // All begin before any runs, since one may write another's memory.
  for (CoreSlot* slot : seat) {
    slot->is_resident = true;
    slot->is_ready = nullptr;
    slot->waiting_at = {};
    slot->stall = {};
    slot->fiber.Prepare([this, slot] { RunCore(*slot); }, arguments_room_);
    setup.stack = slot->fiber.stack();
    slot->core.BeginBlock(setup);
    setup.subblock += slot->core.is_cube() ? 0 : 1;
    ++resident_;
  }
  started_ += seat.empty() ? 0 : 1;
  for (CoreSlot* slot : seat) {
    if (status_ == KSAN_OK) {
      Resume(*slot);
    }
  }
  return !seat.empty();
}

void Launch::RunCore(CoreSlot& slot) {
  const shadow::Range stack = slot.fiber.stack();
  auto* arguments = reinterpret_cast<std::byte*>(stack.end - arguments_room_);
  std::ranges::copy(arguments_, arguments);
  slot.core.set_stack_end(reinterpret_cast<uintptr_t>(__builtin_frame_address(0)));
  ShowBlockToDebugger(slot.core, kernel_.symbol);
  (slot.core.is_cube() ? kernel_.cube_entry : kernel_.vector_entry)(arguments);
  slot.core.set_watched(false);
  slot.core.EndBlock();
  slot.is_resident = false;
  --resident_;
}

void Launch::Resume(CoreSlot& slot) {
  running_ = &slot;
  Core::SetRunning(&slot.core);
  slot.fiber.Resume();
  Core::SetRunning(nullptr);
}

void Launch::WaitUntil(const shadow::Stamp& wait, const std::function<bool()>& is_ready) {
  if (!is_ready()) {
    CoreSlot& slot = *running_;
    slot.is_ready = &is_ready;
    slot.waiting_at = wait;
    slot.fiber.Suspend();
    slot.is_ready = nullptr;
    slot.waiting_at = {};
  }
}

void Launch::Yield(const shadow::Stamp& read, bool is_spinning) {
  CoreSlot& slot = *running_;
  if (is_spinning) {
    slot.stall.NoteSpin(progress_);
  } else if (slot.stall.IsStalled(progress_)) {
    return;  // It is named at its poll.
  }
  slot.waiting_at = read;
  slot.core.set_watched(slot.stall.IsWatching(progress_));
  slot.fiber.Suspend();
}

void Launch::Watch() {
  CoreSlot& slot = *running_;
  if (slot.stall.IsWatching(progress_)) {
    slot.stall.Sample(slot.core.stack().end, slot.core.used_ub());
  } else {
    slot.core.set_watched(false);
  }
}

void Launch::EndLaunch(Finding why, KsanStatus status) {
  machine_.Refuse(std::move(why));
  status_ = status;
  running_->fiber.Suspend();
  std::abort();  // A launch that has ended resumes no core.
}

void Launch::ReportDeadlock() {
  const shadow::Findings& findings = machine_.shadow().findings();
  Finding finding{.kind = Kind::kDeadlock};
  std::set<std::string> causes;
  std::set<uint32_t> stuck_blocks;
  for (CoreSlot* used : used_) {
    CoreSlot& slot = *used;
    if (!slot.is_resident) {
      continue;
    }
    stuck_blocks.insert(slot.core.block_index());
    if (slot.waiting_at.on_core()) {
      finding.sites.push_back(findings.SiteOf(slot.waiting_at));
      causes.insert(slot.is_ready != nullptr ? "a block waits for a signal that no block gives"
                                             : "a block polls memory that nothing will change");
    }
    for (size_t pipe = 0; pipe < shadow::kPipeCount; ++pipe) {
      if (const auto& waiting = slot.core.pipes().waiting(static_cast<Pipe>(pipe))) {
        finding.sites.push_back(findings.SiteOf(waiting->by));
        causes.insert(waiting->is_over
                          ? waiting->why_endless
                          : fmt::format("no set reaches the wait for event {} of {}",
                                        waiting->flag.id,
                                        HardEventName(waiting->flag.from, waiting->flag.to)));
      }
    }
  }
  std::ranges::sort(finding.sites, {},
                    [](const report::Site& site) { return std::tie(site.block, site.serial); });
  for (const std::string& cause : causes) {
    finding.notes.push_back({cause});
  }
  const KsanChip& chip = machine_.chip();
  const uint32_t blocks = shape_.blocks;
  if (const bool has_cubes = shape_.cube_cores != 0; started_ < blocks) {
    finding.notes.push_back(
        {fmt::format("{} of {} blocks cannot start, since {} has {} {} cores", blocks - started_,
                     blocks, chip.name, has_cubes ? chip.cube_cores : chip.vector_cores,
                     has_cubes ? "cube" : "vector")});
  } else if (stuck_blocks.size() < blocks) {
    finding.notes.push_back(
        {fmt::format("{} of {} blocks have already ended", blocks - stuck_blocks.size(), blocks)});
  }
  machine_.Refuse(std::move(finding));
  status_ = KSAN_KERNEL_DEADLOCK;
}

void Launch::Crash(const siginfo_t& signal, const ucontext_t& context) {
  Core& core = running_->core;
  const auto address = reinterpret_cast<uintptr_t>(signal.si_addr);
  std::vector<uintptr_t> pcs;
  if (!IsInRuntime(PcOf(context))) {
    pcs.push_back(PcOf(context));
  }
  Places::WalkFrames(FrameOf(context), core.stack(), [&](uintptr_t pc) {
    if (pcs.size() < kDeepestStack) {
      pcs.push_back(pc);
    }
  });
  shadow::Stamp by = core.StampOf(Pipe::kS, "");
  by.place = machine_.places().Intern("", pcs);
  const shadow::Findings& findings = machine_.shadow().findings();
  const uint64_t stack_begin = running_->fiber.stack().end - Fiber::kStackSize;
  const bool is_below_stack = address - stack_begin < Fiber::kStackSize;

  Finding finding{.kind = Kind::kKernelCrash, .subject = NameOf(signal, is_below_stack)};
  finding.sites = {findings.SiteOf(by)};
  if (signal.si_signo == SIGSEGV && signal.si_code != SI_KERNEL && !is_below_stack &&
      address != PcOf(context)) {
    if (const auto access = DecodeFault(context)) {
      finding = {.kind = Kind::kIllegalAccess, .space = "GM", .size = access->size};
      finding.sites = {findings.SiteOf(
          by, access->is_write ? shadow::Mode::kWrite : shadow::Mode::kRead, address)};
      finding.notes = {{"the access was not instrumented, so it crashed the kernel"}};
    }
  }
  EndLaunch(std::move(finding), KSAN_KERNEL_FAULT);
}

}  // namespace ksan::runtime
