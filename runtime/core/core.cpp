#include "runtime/core/core.h"

#include <fmt/format.h>

#include <utility>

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
constexpr uint64_t kSystemWorkspaceBytes = 16 << 20;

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
      shadow_(MemorySizes(machine.chip(), is_cube)),
      flag_check_(machine.shadow().context()) {
  for (std::optional<shadow::Region>& region : shadow_.memories) {
    if (region) {
      const uint64_t size = region->bytes.size();
      storage_[Index(region->space)] = {{&*region, mappings_.emplace_back(size).data()}, size};
    }
  }
}

// The compiler inserts nothing on a cube core.
AutoSync Core::AutoSyncOf(uint32_t build_flags, AutoSync if_on) const {
  return (build_flags & KSAN_BUILD_AUTO_SYNC) != 0 && !is_cube_ ? if_on : AutoSync::kOff;
}

Core& Core::CurrentSlowly() {
  if (running_ == nullptr) {
    fmt::print(stderr, "[ksan] ERROR: host code called a function that only a kernel can call\n");
    std::abort();
  }
  running_->scheduler().Watch();
  return *running_;
}

void Core::BeginBlock(const BlockSetup& setup) {
  setup_ = setup;
  is_watched_ = false;
  serial_ = gm_reads_ = borrowed_place_ = 0;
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
  flag_check_.EndBlock(false);
  pipes_.Reset();
  unit_flags_.Reset();
  mutexes_.Reset();
  buffers_.Clear();
  queues_.Clear();
  scope_.Clear();
  spins_.NoteProgress();
}

void Core::EndBlock() {
  DrainPipes();
  flag_check_.EndBlock(true);
  if (machine_.shadow().tools().memcheck) {
    CheckResidue();
  }
  machine_.shadow().EndBlock(shadow_);
}

Stamp Core::StampOf(Pipe pipe, const char* name) {
  return {.task = setup_.task,
          .core = id(),
          .serial = static_cast<uint32_t>(++serial_),
          .place = PlaceOf(name),
          .pipe = pipe};
}

Issued Core::Describe(Pipe pipe, const char* name) {
  Issued issued;
  issued.stamp = StampOf(pipe, name);
  issued.stamp.stays_ahead = pipe == Pipe::kV && rules_.orders_vector_work;
  if (const KsanCall* call = scope_.outermost()) {
    issued.stamp.auto_sync = AutoSyncOf(call->build_flags, AutoSync::kOn);
    scope_.Describe(buffers_, issued);
  }
  return issued;
}

std::byte* Core::AccessScalar(Space space, shadow::Range bytes, uint32_t alignment, Mode mode,
                              bool is_cached) {
  // A poll may depend on what a pipe does once another core has set it free.
  if (pipes_.IsAnyBlocked()) [[unlikely]] {
    pipes_.RetryAll();
  }
  Issued issued = Describe(Pipe::kS, mode == Mode::kRead ? "scalar load" : "scalar store");
  issued.stamp.is_cached = is_cached;
  if (scope_.outermost() == nullptr) {
    const TensorSource* element = scope_.FindElement(bytes.begin, space == Space::kGm);
    issued.stamp.auto_sync = AutoSyncOf(setup_.kernel->build_flags,
                                        element != nullptr ? AutoSync::kOn : AutoSync::kUnsure);
    if (element != nullptr) {
      issued.sources[issued.source_count++] = *element;
    }
  }
  // In a mixed kernel, libraries pass their messages through the system's part of the workspace.
  const auto workspace = reinterpret_cast<uint64_t>(pointers_[KSAN_SYSTEM_WORKSPACE]);
  if (workspace != 0 && bytes.begin - workspace < kSystemWorkspaceBytes && mode == Mode::kRead &&
      setup_.shape.cube_cores != 0 && setup_.shape.vector_cores != 0) {
    machine_.shadow().races().polling().MarkPoll(issued.stamp.place);
  }
  Execution execution(*this, issued, shadow_.order.known(Pipe::kS));
  const auto footprint = shadow::Footprint::Dense(bytes.begin, bytes.size());
  std::byte* data = nullptr;
  try {
    data = mode == Mode::kRead ? const_cast<std::byte*>(execution.Read(space, footprint, alignment))
                               : execution.Write(space, footprint, alignment);
  } catch (const Execution::Abandoned&) {
    execution.Finish();
    EndLaunch({.kind = Kind::kKernelCrash, .subject = "a scalar copy ran far out of bounds"},
              KSAN_KERNEL_FAULT);
  }
  execution.Finish();
  if (space == Space::kUb && mode == Mode::kRead && spins_.NoteScalarUbRead(bytes.begin)) {
    scheduler().Yield(issued.stamp, true);
  }
  return data;
}

uint64_t Core::ReadRegister(uint64_t offset, uint64_t size) {
  uint64_t value = 0;
  if (!is_cube_) {
    std::memcpy(&value,
                AccessScalar(Space::kRegister, {offset, offset + size}, 1, Mode::kRead, false),
                size);
  }
  return value;
}

bool Core::Peek(Space space, uint64_t address, std::span<std::byte> out) {
  LocalMemory from = memory(space);
  if (Allocation* allocation = space == Space::kGm ? machine_.memory().Find(address) : nullptr) {
    from = {&allocation->region, allocation->data};
  }
  if (from.region == nullptr || address > from.region->bytes.end ||
      !from.region->valid().Contains({address, address + out.size()})) {
    return false;
  }
  std::memcpy(out.data(), from.data + (address - from.region->bytes.begin), out.size());
  return true;
}

void Core::FlushCache(uint64_t address, bool entire) {
  if (!machine_.shadow().tools().racecheck) {
    return;
  }
  Stamp by{.task = setup_.task, .core = id()};
  by.time = shadow_.order.Start(Pipe::kS, {});
  shadow::ScalarCache& cache = machine_.shadow().races().cache();
  entire ? cache.FlushAll(by) : cache.Flush(by, address);
}

void Core::SetFlag(Flag flag) {
  if (machine_.shadow().tools().synccheck) {
    flag_check_.Set(flag, StampOf(flag.from, "SET_FLAG"));
  } else {
    ++serial_;
  }
  pipes_.Set(flag);
}

void Core::WaitFlag(Flag flag) {
  if (machine_.shadow().tools().synccheck) {
    flag_check_.Wait(flag);
  }
  // Only a wait that blocks can come to be named in a report.
  Stamp by;
  if (pipes_.MayBlock(flag)) {
    by = StampOf(flag.to, "WAIT_FLAG");
  } else {
    ++serial_;
  }
  pipes_.Wait(flag, by);
  AwaitScalarUnit();
}

void Core::WaitUntil(const Stamp& wait, const std::function<bool()>& is_ready) {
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
}

void Core::NoteGmAccess(const Stamp& by, uint64_t address, Mode mode) {
  if (mode != Mode::kRead) {
    NoteProgress();
  } else if (spins_.NoteGmRead(by.place, address, by.is_scalar())) {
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
    machine_.AddDeviceGlobal({address, address + size});
  }
  return storage.data();
}

void Core::EndLaunch(Finding why, KsanStatus status, const char* operation) {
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
