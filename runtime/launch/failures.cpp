#include "runtime/launch/failures.h"

#include <fmt/format.h>

#include "runtime/device/advice.h"
#include "runtime/launch/host_cpu.h"

namespace ksan::runtime {
namespace {

using report::Finding;
using report::Kind;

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

// `pcs` are those within the frame.
shadow::Stamp StampAt(Core& core, uintptr_t frame, std::vector<uintptr_t> pcs = {}) {
  Places::WalkFrames(frame, core.stack(), [&](uintptr_t pc) {
    if (pcs.size() < kDeepestStack) {
      pcs.push_back(pc);
    }
  });
  shadow::Stamp by = core.StampOf(Pipe::kS, "");
  by.place = core.machine().places().Intern("", pcs);
  return by;
}

void SortSites(Finding& finding) {
  std::ranges::sort(finding.sites, {},
                    [](const report::Site& site) { return std::tie(site.block, site.serial); });
}

}  // namespace

Finding DescribeDeadlock(std::span<CoreSlot* const> stuck, uint32_t started) {
  Machine& machine = stuck.front()->core.machine();
  const LaunchShape& shape = stuck.front()->core.shape();
  const shadow::Findings& findings = machine.shadow().findings();
  Finding finding{.kind = Kind::kDeadlock};
  std::set<std::string> causes;
  std::set<uint32_t> stuck_blocks;
  for (CoreSlot* used : stuck) {
    CoreSlot& slot = *used;
    stuck_blocks.insert(slot.core.block_index());
    if (slot.waiting_at.on_core()) {
      finding.sites.push_back(findings.SiteOf(slot.waiting_at));
      causes.insert(slot.is_ready != nullptr ? "a block waits for a signal that no block gives"
                                             : "a block polls memory that nothing will change");
    }
    for (size_t pipe = 0; pipe < shadow::kPipeCount; ++pipe) {
      const auto& waiting = slot.core.pipes().waiting(static_cast<Pipe>(pipe));
      if (waiting && waiting->by.on_core()) {
        finding.sites.push_back(findings.SiteOf(waiting->by));
        causes.insert(waiting->is_over
                          ? waiting->why_endless
                          : fmt::format("no set reaches the wait for event {} of {}",
                                        waiting->flag.id,
                                        HardEventName(waiting->flag.from, waiting->flag.to)));
      }
    }
  }
  SortSites(finding);
  for (const std::string& cause : causes) {
    finding.notes.push_back({cause});
  }
  const KsanChip& chip = machine.chip();
  const uint32_t blocks = shape.blocks;
  if (const bool has_cubes = shape.cube_cores != 0; started < blocks) {
    finding.notes.push_back(
        {fmt::format("{} of {} blocks cannot start, since {} has {} {} cores", blocks - started,
                     blocks, chip.name, has_cubes ? chip.cube_cores : chip.vector_cores,
                     has_cubes ? "cube" : "vector")});
  } else if (stuck_blocks.size() < blocks) {
    finding.notes.push_back(
        {fmt::format("{} of {} blocks have already ended", blocks - stuck_blocks.size(), blocks)});
  }
  return finding;
}

Finding DescribeTimeout(std::span<CoreSlot* const> stuck, uint32_t started, uint32_t seconds) {
  const shadow::Findings& findings = stuck.front()->core.machine().shadow().findings();
  Finding finding{.kind = Kind::kDeadlock,
                  .subject = fmt::format("still running after {} s", seconds),
                  .hint = "look for a loop that never ends, or raise --timeout"};
  std::set<uint32_t> unended;
  size_t not_begun = 0;
  for (CoreSlot* slot : stuck) {
    unended.insert(slot->core.block_index());
    if (slot->fiber.frame() == 0) {
      ++not_begun;
      continue;
    }
    bool is_scalar_unit_named = false;
    for (size_t pipe = 0; pipe < shadow::kPipeCount; ++pipe) {
      const auto& waiting = slot->core.pipes().waiting(static_cast<Pipe>(pipe));
      if (waiting && waiting->by.on_core()) {
        finding.sites.push_back(findings.SiteOf(waiting->by));
        is_scalar_unit_named |= static_cast<Pipe>(pipe) == Pipe::kS;
      }
    }
    if (!is_scalar_unit_named) {
      finding.sites.push_back(findings.SiteOf(slot->waiting_at.on_core()
                                                  ? slot->waiting_at
                                                  : StampAt(slot->core, slot->fiber.frame())));
    }
  }
  SortSites(finding);
  const LaunchShape& shape = stuck.front()->core.shape();
  not_begun += size_t{shape.blocks - started} * (shape.cube_cores + shape.vector_cores);
  finding.notes = {{fmt::format("{} of {} blocks had ended, and {} core(s) had not had a turn",
                                started - unended.size(), shape.blocks, not_begun)}};
  return finding;
}

shadow::Stamp StampOfInterrupted(Core& core, const ucontext_t& context) {
  const uintptr_t pc = PcOf(context);
  return StampAt(core, FrameOf(context),
                 IsInRuntime(pc) ? std::vector<uintptr_t>() : std::vector{pc});
}

Finding DescribeCrash(CoreSlot& slot, const siginfo_t& signal, const ucontext_t& context) {
  Core& core = slot.core;
  Machine& machine = core.machine();
  const auto address = reinterpret_cast<uintptr_t>(signal.si_addr);
  const shadow::Stamp by = StampOfInterrupted(core, context);
  const shadow::Findings& findings = machine.shadow().findings();
  const uint64_t stack_begin = slot.fiber.stack().end - Fiber::kStackSize;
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
  return finding;
}

}  // namespace ksan::runtime
