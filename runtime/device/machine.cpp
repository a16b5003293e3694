#include "runtime/device/machine.h"

#include <fmt/format.h>
#include <sched.h>

#include <thread>
#include <utility>

#include "runtime/core/core.h"
#include "runtime/debug/debug.h"
#include "runtime/device/advice.h"
#include "runtime/device/areas.h"
#include "runtime/device/chip.h"
#include "runtime/matmul/advice.h"
#include "runtime/profile/profile.h"
#include "runtime/timeline/keeper.h"
#include "shadow/memcheck/allocations.h"

namespace ksan::runtime {
namespace {

uint32_t UsableProcessors() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                             : std::thread::hardware_concurrency();
}

// A debugger steps through one block at a time. A profile and a schedule follow the blocks' order.
uint32_t JobsOf(const report::CheckOptions& options) {
  if (IsDebugged() || options.profiles || options.schedule) {
    return 1;
  }
  return std::max(options.jobs != 0 ? options.jobs : UsableProcessors(), 1U);
}

report::CheckOptions OptionsWithoutKsan() {
  report::CheckOptions options;
  const std::optional<uint32_t> jobs = report::JobsOfEnvironment();
  if (!jobs) {
    fmt::print(stderr, "[ksan] {}; one job is used.\n", report::kBadJobsVariable);
  }
  options.jobs = jobs.value_or(1);
  const std::optional<uint32_t> seed = report::ScheduleOfEnvironment();
  if (!seed) {
    fmt::print(stderr, "[ksan] {}; the usual order is used.\n", report::kBadScheduleVariable);
  }
  options.schedule = seed != 0 ? seed : std::nullopt;
  return options;
}

}  // namespace

Machine::Machine(std::unique_ptr<report::Channel> channel)
    : channel_(std::move(channel)),
      shadow_(*this, channel_ != nullptr ? channel_->options() : OptionsWithoutKsan()),
      jobs_(JobsOf(shadow_.options())) {
  const std::string& soc_version = shadow_.options().soc_version;
  const std::optional<KsanChip> chip = FindChip(soc_version);
  chip_ = chip ? *chip : *FindChip(report::kDefaultChip);
  may_change_chip_ = soc_version == report::kDefaultChip;
  if (!chip) {
    Refuse({.kind = report::Kind::kUnsupported,
            .level = report::Level::kUnsupported,
            .subject = "the chip " + soc_version});
  }
  if (shadow_.options().profiles) {
    observer_ = MakeProfiler(*this);
  } else if (shadow_.options().illustrates && shadow_.tools().racecheck) {
    auto keeper = std::make_unique<TimelineKeeper>(places_, shadow_.tasks());
    timelines_ = keeper.get();
    observer_ = std::move(keeper);
  }
}

Machine::~Machine() = default;

void Machine::AdoptArch(uint32_t arch) {
  if (may_change_chip_) {
    chip_ = UsualChipOf(arch).value_or(chip_);
  }
}

shadow::Stamp Machine::BeginCall(const char* api, int32_t device, Stream* stream) {
  if (stream != nullptr) {
    ShowMemoryToDebugger(memory_);
    shadow_.tasks().BeginTask(stream->identity, stream->clock);
  } else {
    shadow_.tasks().BeginHostCall(device);
  }
  const shadow::Stamp call{.task = shadow_.tasks().current(),
                           .serial = ++host_calls_,
                           .place = is_checked() ? places_.OnHost(api) : 0};
  if (timelines_ != nullptr) {
    timelines_->NoteCall(call);
  }
  return call;
}

void Machine::NoteMemoryCall() {
  if (!std::exchange(has_memory_call_, true)) {
    Send(report::MemoryCallChecked{});
  }
}

void Machine::Free(Allocation& allocation, const shadow::Stamp& by) {
  shadow_.Freed(allocation.region, by);
  memory_.Release(allocation);
}

void Machine::ReportIllegalFree(const shadow::Stamp& by, uint64_t address) {
  if (shadow_.tools().memcheck) {
    const Allocation* nearest = memory_.Find(address);
    shadow::ReportIllegalFree(shadow_.context(), by, address,
                              nearest != nullptr ? &nearest->region : nullptr);
  }
}

void Machine::Refuse(report::Finding finding) {
  if (!is_checked()) {
    std::fflush(stdout);
    fmt::print(stderr, "[ksan] {}\n", report::Heading(finding));
    for (const report::Note& note : finding.notes) {
      fmt::print(stderr, "[ksan]    {}\n", note.text);
    }
    fmt::print(stderr, "[ksan]    run the program under `ksan` to see where\n");
  }
  shadow_.findings().AddAlways(std::move(finding));
}

void Machine::FinishProcess() {
  memory_.ForEachLive([&](const Allocation& live) { shadow_.StillAllocatedAtExit(live.region); });
  Send(report::ProcessFinished{});
}

void Machine::ShowProgress(const report::Progressed& progress) {
  Send(progress);
  shows_progress_ = true;
}

void Machine::HideProgress() {
  if (shows_progress_) {
    Send(report::Progressed{});
  }
}

void Machine::TakeTurn() {
  if (Core* core = Core::Running()) {
    core->TakeTurn();
  }
}

void Machine::Send(const report::Message& message) {
  shows_progress_ = false;
  if (channel_ != nullptr) {
    channel_->Send(message);
    if (channel_->must_stop()) {
      StopInDebugger();
    }
  }
}

std::string Machine::HowToOrder(shadow::Relation relation, const shadow::Stamp& first,
                                const shadow::Stamp& second, shadow::Space space) const {
  const char* advice = matmul::AdviseOrder(places_, first, second, space);
  return advice != nullptr ? advice : AdviseOrder(relation, first.pipe, second.pipe);
}

std::string Machine::HowToFlush(bool reader_is_stale) const { return AdviseFlush(reader_is_stale); }

std::optional<report::Timeline> Machine::TimelineOf(const shadow::Stamp& first,
                                                    const shadow::Stamp& second,
                                                    shadow::Space space) const {
  return timelines_ != nullptr ? std::optional(timelines_->Draw(first, second, space))
                               : std::nullopt;
}

std::vector<report::Area> Machine::AreasIn(const shadow::Region& memory) const {
  Core* core = Core::Running();
  return core != nullptr ? ListAreas(*core, memory) : std::vector<report::Area>();
}

}  // namespace ksan::runtime
