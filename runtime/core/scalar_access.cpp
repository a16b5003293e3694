// The scalar unit's loads and stores, and their C interface.
#include "runtime/abi/compiler.h"
#include "runtime/abi/core.h"
#include "runtime/abi/elements.h"
#include "runtime/core/core.h"
#include "runtime/schedule/core_schedule.h"

namespace ksan::runtime {
namespace {

using shadow::AutoSync;
using shadow::Mode;
using shadow::Range;
using shadow::Space;

constexpr uint64_t kSystemWorkspaceBytes = 16 << 20;

constexpr const char* NameOf(Mode mode) {
  return mode == Mode::kRead ? "scalar load" : "scalar store";
}

}  // namespace

[[gnu::always_inline]] inline bool Core::MayAccessQuickly(Space space, Range bytes,
                                                          uint32_t alignment) const {
  const uint64_t size = storage_[Index(space)].size;
  return takes_scalar_shortcuts_ && bytes.begin < size && bytes.end <= size &&
         bytes.size() - 1 < shadow::ScalarStreak::kLargestElement &&
         shadow::IsAligned(bytes.begin, alignment) && !pipes_.IsAnyBlocked() && dumps_.empty() &&
         shadow_.tile_values == nullptr && scope_.tile_call == nullptr;
}

// A loop of GetValue and SetValue spends its time here.
template <Mode kMode, bool kRecords>
[[gnu::always_inline]] inline std::byte* Core::AccessInLoop(const KsanCall& call,
                                                            const void* const* operands,
                                                            Range bytes, uint32_t alignment) {
  const KsanLocalTensor* tensor = CallScope::OnlyLocalTensor(call, operands);
  if (tensor == nullptr || !loops_.Covers(*tensor, kMode, bytes) ||
      ((bytes.begin | alignment) & (alignment - 1)) != 0) {
    return nullptr;
  }
  if (kRecords &&
      !shadow_.streaks[Index(Space::kUb)].Continue(
          PlaceOf(call.name), serial_ + 1, shadow_.order.NextTime(Pipe::kS), bytes, kMode)) {
    return nullptr;
  }
  loops_.Count();
  ++serial_;
  shadow_.order.Start(Pipe::kS, {});
  spins_.NoteAccess(bytes.begin);
  if (kMode == Mode::kRead) {
    spins_.NoteScalarUbRead(bytes.begin);
  }
  return storage_[Index(Space::kUb)].memory.data + bytes.begin;
}

void Core::RememberLoop(Range buffer, Range bytes, Mode mode) {
  Storage& ub = storage_[Index(Space::kUb)];
  Range safe = buffer.Intersect({0, ub.size});
  if (tools_.racecheck || tools_.initcheck) {
    safe = safe.Intersect(shadow_.streaks[Index(Space::kUb)].KnownSafeAround(bytes, mode));
  }
  if (mode != Mode::kRead && !safe.empty()) {
    ub.used = std::max(ub.used, safe.end);
  }
  loops_.Remember(*scope_.OnlyLocalTensor(), mode, safe, bytes.size());
}

// Whatever could be a fault, or needs more than this knows, is left to AccessScalar.
std::byte* Core::AccessQuickly(Space space, Range bytes, uint32_t alignment, Mode mode) {
  if (!MayAccessQuickly(space, bytes, alignment)) {
    return nullptr;
  }
  const Storage& storage = storage_[Index(space)];
  const KsanCall* call = scope_.outermost();
  const TensorSource* element = call == nullptr ? scope_.ElementAt(bytes.begin, false) : nullptr;
  const BufferEntry* buffer = nullptr;
  if (call != nullptr) {
    const KsanLocalTensor* tensor = scope_.OnlyLocalTensor();
    if (tensor == nullptr || tensor->space != Index(space)) {
      return nullptr;
    }
    buffer = buffers_.Find(tensor->buffer);
  } else if (element != nullptr) {
    if (element->space != space || element->is_released) {
      return nullptr;
    }
    buffer = buffers_.Find(element->buffer);
  } else if (buffers_.Straddled(space, bytes) != nullptr) {
    return nullptr;
  }
  if (buffer != nullptr && (buffer->is_free || !buffer->shadow.bytes.Contains(bytes))) {
    return nullptr;
  }
  execution_storage_.views.Close();
  shadow::Stamp by{.task = setup_.task, .core = id()};
  shadow::ScalarStreak& streak = shadow_.streaks[Index(space)];
  shadow::Region& region = *storage.memory.region;
  if ((tools_.racecheck || tools_.initcheck) && !streak.Admit(shadow_, region, by, bytes, mode)) {
    return nullptr;
  }
  by.serial = ++serial_;
  by.time = shadow_.order.Start(Pipe::kS, {});
  if (tools_.racecheck) {
    by.place = PlaceOf(NameOf(mode));
    by.auto_sync = call != nullptr ? AutoSyncOf(call->build_flags, AutoSync::kOn)
                                   : AutoSyncOutsideCalls(element != nullptr);
    streak.Record(region.history, by, bytes, mode);
  }
  NoteLocalAccess(space, bytes, mode);
  NoteWork(0, kWorkPerQuickAccess * (1 + loops_.Refill()));
  if (space == Space::kUb && call != nullptr && buffer != nullptr) {
    RememberLoop(buffer->shadow.bytes, bytes, mode);
  }
  // The loops' accesses never yield.
  if (spins_.MaySpinWithin(ScalarLoops::kAccessesAtOnce + 2)) {
    loops_.End();
  }
  if (space == Space::kUb && mode == Mode::kRead && spins_.NoteScalarUbRead(bytes.begin))
      [[unlikely]] {
    by.place = PlaceOf(NameOf(mode));
    scheduler().Yield(by, true);
  }
  return storage.memory.data + bytes.begin;
}

AutoSync Core::AutoSyncOutsideCalls(bool is_element) const {
  return AutoSyncOf(setup_.kernel->build_flags, is_element ? AutoSync::kOn : AutoSync::kUnsure);
}

std::byte* Core::AccessScalar(Space space, Range bytes, uint32_t alignment, Mode mode,
                              bool is_cached) {
  loops_.End();
  // A poll may depend on what a pipe does once another core has set it free.
  if (pipes_.IsAnyBlocked()) [[unlikely]] {
    pipes_.RetryAll();
  }
  Issued issued = Describe(Pipe::kS, NameOf(mode));
  issued.stamp.is_cached = is_cached;
  if (scope_.outermost() == nullptr) {
    const TensorSource* element = scope_.ElementAt(bytes.begin, space == Space::kGm);
    issued.stamp.auto_sync = AutoSyncOutsideCalls(element != nullptr);
    if (element != nullptr) {
      issued.sources[issued.source_count++] = *element;
    }
  }
  if (schedule() != nullptr) [[unlikely]] {
    schedule()->BeforeScalarAccess(issued.stamp, space);
  }
  // In a mixed kernel, libraries pass their messages through the system's part of the workspace.
  const auto workspace = reinterpret_cast<uint64_t>(pointers_[KSAN_SYSTEM_WORKSPACE]);
  if (workspace != 0 && bytes.begin - workspace < kSystemWorkspaceBytes && mode == Mode::kRead &&
      setup_.shape.cube_cores != 0 && setup_.shape.vector_cores != 0) {
    TakeTurn();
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
    EndLaunch(
        {.kind = report::Kind::kKernelCrash, .subject = "a scalar copy ran far out of bounds"},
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

namespace {

[[gnu::noinline]] std::byte* Access(uint32_t space, uint64_t address, uint64_t size,
                                    uint32_t alignment, Mode mode) {
  Core& core = Core::EnteredInLoop();
  const Range bytes{address, address + size};
  alignment = std::max(alignment, 1U);
  if (space != KSAN_GM) {
    if (std::byte* data = core.AccessQuickly(static_cast<Space>(space), bytes, alignment, mode)) {
      return data;
    }
  } else if (!GlobalMemory::Holds(address) &&
             (address - ksan_stack_window_begin < KSAN_STACK_WINDOW_SIZE ||
              core.ReachVariable(bytes, mode))) {
    return reinterpret_cast<std::byte*>(address);
  }
  return core.AccessScalar(static_cast<Space>(space), bytes, alignment, mode, space == KSAN_GM);
}

template <Mode kMode>
[[gnu::noinline]] std::byte* AccessInCall(uint32_t space, uint64_t address, uint64_t size,
                                          uint32_t alignment, const KsanCall* call,
                                          const void* const* operands) {
  CallScope& scope = Core::EnteredInLoop().scope();
  scope.Enter(call, operands);
  std::byte* data = Access(space, address, size, alignment, kMode);
  scope.Leave();
  return data;
}

template <Mode kMode, bool kRecords>
[[gnu::always_inline]] inline std::byte* AccessElement(Core& core, uint64_t address, uint64_t size,
                                                       uint32_t alignment, const KsanCall* call,
                                                       const void* const* operands) {
  std::byte* data =
      core.AccessInLoop<kMode, kRecords>(*call, operands, {address, address + size}, alignment);
  return data != nullptr ? data
                         : AccessInCall<kMode>(KSAN_UB, address, size, alignment, call, operands);
}

template <Mode kMode>
[[gnu::always_inline]] inline std::byte* AccessElement(uint32_t space, uint64_t address,
                                                       uint64_t size, uint32_t alignment,
                                                       const KsanCall* call,
                                                       const void* const* operands) {
  Core* core = Core::Unwatched();
  if (core == nullptr || space != KSAN_UB) {
    return AccessInCall<kMode>(space, address, size, alignment, call, operands);
  }
  return core->tools().racecheck
             ? AccessElement<kMode, true>(*core, address, size, alignment, call, operands)
             : AccessElement<kMode, false>(*core, address, size, alignment, call, operands);
}

}  // namespace
}  // namespace ksan::runtime

using namespace ksan::runtime;

const void* ksan_scalar_load(uint32_t space, uint64_t address, uint64_t size, uint32_t alignment) {
  return Access(space, address, size, alignment, Mode::kRead);
}

void* ksan_scalar_store(uint32_t space, uint64_t address, uint64_t size, uint32_t alignment) {
  return Access(space, address, size, alignment, Mode::kWrite);
}

const void* ksan_element_load(uint32_t space, uint64_t address, uint64_t size, uint32_t alignment,
                              const KsanCall* call, const void* const* operands) {
  return AccessElement<Mode::kRead>(space, address, size, alignment, call, operands);
}

void* ksan_element_store(uint32_t space, uint64_t address, uint64_t size, uint32_t alignment,
                         const KsanCall* call, const void* const* operands) {
  return AccessElement<Mode::kWrite>(space, address, size, alignment, call, operands);
}

uint64_t ksan_uncached_load(uint64_t address, uint32_t size) {
  uint64_t value = 0;
  std::memcpy(
      &value,
      Core::Current().AccessScalar(Space::kGm, {address, address + size}, size, Mode::kRead, false),
      size);
  return value;
}

void ksan_uncached_store(uint64_t address, uint32_t size, uint64_t value) {
  std::memcpy(Core::Current().AccessScalar(Space::kGm, {address, address + size}, size,
                                           Mode::kWrite, false),
              &value, size);
}

void ksan_flush_cache(uint64_t address, int entire) {
  Core::Current().FlushCache(address, entire != 0);
}
