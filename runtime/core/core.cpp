#include "runtime/core/core.h"

#include <fmt/format.h>

#include <utility>

#include "runtime/schedule/core_schedule.h"

namespace ksan::runtime {
namespace {

using report::Finding;
using report::Kind;
using shadow::AutoSync;
using shadow::Mode;
using shadow::Space;
using shadow::Stamp;

// Lets the other cores run even if a poll is too irregular to be noticed.
constexpr uint32_t kGmReadsPerTurn = 1 << 18;

std::array<uint64_t, shadow::kSpaceCount> MemorySizes(const KsanChip& chip, bool is_cube) {
  std::array<uint64_t, shadow::kSpaceCount> sizes{};
  for (size_t i = 0; i < sizes.size(); ++i) {
    if (const auto space = static_cast<Space>(i); HasMemory(is_cube, space)) {
      sizes[i] = space == Space::kRegister ? kRegisterBytes : chip.memory_size[i];
    }
  }
  return sizes;
}

}  // namespace

Core::Core(Machine& machine, uint32_t number, bool is_cube)
    : machine_(machine),
      number_(number),
      rules_(RulesOf(machine.chip())),
      is_cube_(is_cube),
      is_checked_(machine.is_checked()),
      tools_(machine.shadow().tools()),
      shadow_(MemorySizes(machine.chip(), is_cube)),
      definedness_(machine.shadow().context(), machine.shadow().taints(), &shadow_),
      flag_check_(machine.shadow().context()) {
  for (uint32_t pipe_number = 0; pipe_number < own_pipes_.size(); ++pipe_number) {
    const std::optional<Pipe> pipe = PipeNumbered(pipe_number);
    own_pipes_[pipe_number] = pipe && HasPipe(is_cube, *pipe) ? pipe : std::nullopt;
  }
  for (std::optional<shadow::Region>& region : shadow_.memories) {
    if (region) {
      const uint64_t size = region->bytes.size();
      storage_[Index(region->space)] = {{&*region, mappings_.emplace_back(size).data()}, size};
    }
  }
}

Core& Core::CurrentSlowly() {
  if (running_ == nullptr) {
    fmt::print(stderr, "[ksan] ERROR: host code called a function that only a kernel can call\n");
    std::abort();
  }
  Core& core = *running_;
  core.loops_.End();
  core.scheduler().Watch();
  return core;
}

void Core::BeginBlock(const BlockSetup& setup) {
  setup_ = setup;
  work_ = serial_ = gm_reads_ = borrowed_place_ = 0;
  // A block's results must not depend on which block had the core before it.
  for (Storage& storage : storage_) {
    std::fill_n(storage.memory.data, std::exchange(storage.used, 0), std::byte{});
  }
  modes_ = {};
  pointers_ = {};
  for (auto& [variable, storage] : block_locals_) {
    std::memset(storage.data(), 0, storage.size() * sizeof(std::max_align_t));
  }
  machine_.shadow().BeginBlock(shadow_, setup.shape.IdOf(is_cube_, setup.block, setup.subblock));
  definedness_.BeginBlock();
  execution_storage_.views.Discard();
  flag_check_.EndBlock(false);
  pipes_.Reset();
  unit_flags_.Reset();
  mutexes_.Reset();
  buffers_.Clear();
  queues_.Clear();
  scope_.Clear();
  loops_.End();
  spins_.NoteProgress();
  Observer* observer = machine_.observer();
  CoreObserver* own = observer != nullptr ? &observer->BeginBlock(*this) : nullptr;
  execution_storage_.observer = own;
  execution_storage_.schedule = setup.schedule;
  takes_scalar_shortcuts_ = setup.schedule == nullptr && shadow_.counts == nullptr &&
                            (own == nullptr || !own->wants_every_scalar_access());
}

void Core::EndBlock() {
  DrainPipes();
  if (schedule() != nullptr) {
    schedule()->EndBlock();
  }
  flag_check_.EndBlock(true);
  if (machine_.shadow().tools().memcheck) {
    shadow::Shadow::CheckLastValues(shadow_);
    CheckResidue();
  }
  if (execution_storage_.observer != nullptr) {
    execution_storage_.observer->EndBlock();
  }
}

void Core::Tell(Pipe pipe, const char* name, SyncStep::Kind kind, SyncStep::Reach reach, Pipe peer,
                uint32_t flag) {
  const SyncStep step{name,
                      kind,
                      reach,
                      peer,
                      flag,
                      {.task = setup_.task,
                       .core = id(),
                       .serial = static_cast<uint32_t>(serial_),
                       .place = PlaceOf(name),
                       .pipe = pipe}};
  pipes_.Submit(pipe, [this, step](const shadow::Clock& at_issue) {
    // The set itself does this next.
    if (step.kind == SyncStep::Kind::kSet) {
      shadow_.order.Acquire(step.stamp.pipe, at_issue);
    }
    execution_storage_.observer->Synchronized(step);
  });
}

Issued Core::Describe(Pipe pipe, const char* name) {
  Issued issued;
  const KsanCall* call = scope_.outermost();
  issued.stamp = StampOf(pipe, name);
  issued.name = name;
  issued.stamp.stays_ahead = pipe == Pipe::kV && rules_.orders_vector_work;
  if (call != nullptr) {
    issued.stamp.auto_sync = AutoSyncOf(call->build_flags, AutoSync::kOn);
    scope_.Describe(buffers_, issued);
  }
  if (schedule() != nullptr) [[unlikely]] {
    schedule()->BeforeIssue(issued.stamp);
  }
  return issued;
}

bool Core::Peek(Space space, uint64_t address, std::span<std::byte> out) {
  TakeTurn();
  LocalMemory from = memory(space);
  if (Allocation* allocation = space == Space::kGm ? machine_.memory().Find(address) : nullptr) {
    from = {&allocation->region, allocation->data};
  }
  if (from.region == nullptr || address > from.region->bytes.end ||
      !from.region->valid().Contains({address, address + out.size()})) {
    return false;
  }
  std::memcpy(out.data(), from.data + (address - from.region->bytes.begin), out.size());
  if (schedule() != nullptr && space == Space::kGm) {
    schedule()->Overlay(address, out);
  }
  return true;
}

void Core::FlushCache(uint64_t address, bool entire) {
  if (machine_.shadow().tools().racecheck) {
    TakeTurn();
    Stamp by{.task = setup_.task, .core = id()};
    by.time = shadow_.order.Start(Pipe::kS, {});
    shadow::ScalarCache& cache = machine_.shadow().races().cache();
    entire ? cache.FlushAll(by) : cache.Flush(by, address);
  }
  if (schedule() != nullptr) {
    schedule()->Flush(address, entire);
  }
}

void Core::Exempt(shadow::Range workspace) {
  is_ahead() ? shadow_.backlog->Exempt(workspace) : machine_.shadow().races().Exempt(workspace);
}

bool Core::ReachVariable(shadow::Range bytes, Mode mode) {
  if (block_local_bytes_.Covers(bytes)) {
    return true;
  }
  if (mode != Mode::kRead) {
    TakeTurn();
  }
  return machine_.IsDeviceGlobal(bytes);
}

void Core::WaitAndMayBlock(Flag flag) {
  pipes_.Wait(flag, StampOf(flag.to, "WAIT_FLAG"));
  AwaitScalarUnit();
}

void Core::WaitUntil(const Stamp& wait, const std::function<bool()>& is_ready) {
  if (schedule() != nullptr) {
    schedule()->LetGoUntil(is_ready);
  }
  while (!is_ready()) {
    scheduler().WaitUntil(wait, [&] { return is_ready() || pipes_.CanResume(); });
    pipes_.RetryAll();
  }
}

void Core::DrainPipes() {
  if (pipes_.IsAnyBlocked()) {
    WaitUntil({}, [this] { return !pipes_.IsAnyBlocked(); });
  }
  for (size_t pipe = 0; pipe < shadow::kPipeCount; ++pipe) {
    shadow_.order.Synchronize(static_cast<Pipe>(pipe), Pipe::kS);
  }
  Observe(Pipe::kS, {"BAR", SyncStep::Kind::kBarrier});
}

void Core::NoteGmAccess(const Stamp& by, uint64_t address, Mode mode) {
  if (mode != Mode::kRead) {
    NoteProgress();
  } else if (spins_.NoteGmRead(by.place, address, by.is_scalar())) {
    TakeTurn();
    machine_.shadow().races().polling().MarkPoll(by.place);
    scheduler().Yield(by, true);
  } else if (++gm_reads_ % kGmReadsPerTurn == 0) {
    scheduler().Yield(by, false);
  }
}

void* Core::BlockLocal(const void* variable, size_t size) {
  auto& storage = block_locals_[{variable, size}];
  if (storage.empty()) {
    storage.resize(size / sizeof(std::max_align_t) + 1);
    const auto address = reinterpret_cast<uint64_t>(storage.data());
    block_local_bytes_.Assign({address, address + size}, {});
  }
  return storage.data();
}

void Core::EndLaunch(Finding why, KsanStatus status, const char* operation) {
  TakeTurn();
  why.sites = {machine_.shadow().findings().SiteOf(StampOf(Pipe::kS, operation))};
  scheduler().EndLaunch(std::move(why), status);
}

void Core::Unsupported(std::string name) {
  EndLaunch({.kind = Kind::kUnsupported,
             .level = report::Level::kUnsupported,
             .subject = std::move(name)},
            KSAN_KERNEL_UNSUPPORTED);
}

}  // namespace ksan::runtime
