// One cube or vector core, as the kernel that runs on it sees it.
#pragma once

#include <atomic>
#include <cstring>

#include "runtime/core/block_states.h"
#include "runtime/core/core_place.h"
#include "runtime/core/execution.h"
#include "runtime/core/modes.h"
#include "runtime/core/mutexes.h"
#include "runtime/core/pipes.h"
#include "runtime/core/queues.h"
#include "runtime/core/scalar_loops.h"
#include "runtime/core/spin_detector.h"
#include "runtime/core/unit_flags.h"
#include "runtime/device/chip.h"
#include "runtime/device/machine.h"
#include "runtime/print/waiting_dumps.h"

namespace ksan::runtime {

class CrossCoreFlags;
class Rendezvous;

// What a core needs of the launch that it runs in.
class Scheduler {
 public:
  // Returns once the block may use the state that blocks share, perhaps on another thread.
  virtual void TakeTurn() = 0;
  // Runs other cores until `is_ready` holds. `wait` is named if it never does.
  virtual void WaitUntil(const shadow::Stamp& wait, const std::function<bool()>& is_ready) = 0;
  // Runs other cores for a while. `is_spinning` says that the core only polls at `read`, which
  // is empty if a schedule has it give way.
  virtual void Yield(const shadow::Stamp& read, bool is_spinning) = 0;
  // Something has happened that a polling core might see.
  virtual void NoteProgress() = 0;
  // The core has done some tens of microseconds of work since it began or last said so.
  virtual void NoteWork() = 0;
  // In the block's turn, before a write that is small enough to be a flag.
  virtual void NoteSignal(shadow::Region& region) = 0;
  // Called on each entry to the runtime while the core is watched.
  virtual void Watch() = 0;
  [[noreturn]] virtual void EndLaunch(report::Finding why, KsanStatus status) = 0;
  virtual uint32_t NumberOnChip(const Core& core) = 0;
  virtual Rendezvous& rendezvous() = 0;
  // Before its turn, a block may use only the flags among its own cores.
  virtual CrossCoreFlags& cross_core_flags() = 0;
  virtual BlockStates& states() = 0;

 protected:
  ~Scheduler() = default;
};

struct LocalMemory {
  shadow::Region* region = nullptr;
  std::byte* data = nullptr;
};

class Core;

struct BlockSetup {
  Scheduler* scheduler = nullptr;
  const KsanKernel* kernel = nullptr;
  shadow::TaskId task = 0;
  LaunchShape shape;
  uint32_t block = 0;
  uint32_t subblock = 0;
  std::array<Core*, 3> block_cores{};  // Its cube core, and then its vector cores.
  shadow::Range stack;
  uint64_t tiling_key = 0;
  CoreSchedule* schedule = nullptr;
};

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is one for each core.
class Core {
 public:
  Core(Machine& machine, uint32_t number, bool is_cube);

  // The core whose kernel has called the runtime. Not inline, since a core may move to another
  // thread between two uses, and the compiler would keep the first thread's address.
  [[gnu::noinline]] static Core& Current() { return Entered(); }
  [[gnu::noinline]] static Core* Running() { return running_; }
  // The same, for the first line of a function of the C interface that the runtime never inlines.
  static Core& Entered() {
    Core& core = EnteredInLoop();
    core.loops_.End();
    return core;
  }
  // Likewise, for the calls that a loop of GetValue and SetValue makes.
  static Core& EnteredInLoop() {
    Core* core = Unwatched();
    return core != nullptr ? *core : CurrentSlowly();
  }
  // Null where that would have more to do.
  static Core* Unwatched() {
    Core* core = running_;
    return core != nullptr && !core->is_watched_.load(std::memory_order_relaxed) ? core : nullptr;
  }
  static void SetRunning(Core* core) { running_ = core; }

  bool is_ahead() const { return shadow_.backlog != nullptr; }
  void TakeTurn() {
    if (is_ahead()) [[unlikely]] {
      scheduler().TakeTurn();
    }
  }

  void BeginBlock(const BlockSetup& setup);
  // Frames above this are not the kernel's.
  void set_stack_end(uint64_t end) { setup_.stack.end = end; }
  // Waits for the pipes, and checks the state that the kernel leaves.
  void EndBlock();

  // Runs instruction(Execution&) now, or a copy of it when the pipe's turn comes. So it must hold
  // its arguments and the modes by value. One that needs a pipe or a memory of the other type of
  // core does nothing, as on the chip.
  template <typename Instruction>
  void Issue(Pipe pipe, const char* name, const Instruction& instruction) {
    if (HasPipe(is_cube_, pipe)) [[likely]] {
      Submit(Describe(pipe, name), instruction);
    }
  }

  // The same for an Mmad or a Fixpipe. With a `unit_flag` of 2 it waits for its turn on the
  // fractals of `in_l0c`, and with 3 it also hands them over.
  template <typename Instruction>
  void IssueWithUnitFlag(Pipe pipe, const char* name, uint32_t unit_flag,
                         const shadow::Footprint& in_l0c, const Instruction& instruction) {
    if (unit_flag < 2 || !is_cube_) {
      Issue(pipe, name, instruction);
      return;
    }
    Issued issued = Describe(pipe, name);
    issued.stamp.is_interlocked = true;
    issued.stamp.hands_over = unit_flag == 3;
    const UnitFlags::Units units = UnitFlags::UnitsOf(in_l0c);
    unit_flags_.Await(pipe, units, issued.stamp);
    Submit(issued, instruction);
    if (issued.stamp.hands_over) {
      unit_flags_.Flip(pipe, units);
    }
  }
  void ClearUnitFlags() { unit_flags_.Flip(Pipe::kFix, ~UnitFlags::Units()); }

  // Checks an access of the scalar unit, and returns where to make it.
  std::byte* AccessScalar(shadow::Space space, shadow::Range bytes, uint32_t alignment,
                          shadow::Mode mode, bool is_cached);
  // The same for the next element of a loop over a tensor in UB, and null for other accesses.
  template <shadow::Mode kMode, bool kRecords>
  std::byte* AccessInLoop(const KsanCall& call, const void* const* operands, shadow::Range bytes,
                          uint32_t alignment);
  // The same for most accesses on the chip.
  std::byte* AccessQuickly(shadow::Space space, shadow::Range bytes, uint32_t alignment,
                           shadow::Mode mode);
  uint64_t ReadRegister(uint64_t offset, uint64_t size);
  // Copies memory without being an access. False if it is out of bounds.
  bool Peek(shadow::Space space, uint64_t address, std::span<std::byte> out);
  void FlushCache(uint64_t address, bool entire);
  // See RaceCheck::Exempt.
  void Exempt(shadow::Range workspace);
  // True if the host's bytes are a variable of device code, which may then be accessed.
  bool ReachVariable(shadow::Range bytes, shadow::Mode mode);

  // None for a pipe of the other type of core, whose flags and barriers do nothing.
  std::optional<Pipe> OwnPipe(uint32_t number) const {
    return number < own_pipes_.size() ? own_pipes_[number] : std::nullopt;
  }
  [[gnu::always_inline]] void SetFlag(Flag flag) {
    if (tools_.synccheck) {
      flag_check_.Set(flag, StampOf(flag.from, "SET_FLAG"));
    } else {
      ++serial_;
    }
    Observe(flag.from, {"SET_FLAG", SyncStep::Kind::kSet, {}, flag.to, flag.id});
    pipes_.Set(flag);
  }
  [[gnu::always_inline]] void WaitFlag(Flag flag) {
    if (tools_.synccheck) {
      flag_check_.Wait(flag);
    }
    // Only a wait that blocks can come to be named in a report.
    if (pipes_.MayBlock(flag)) [[unlikely]] {
      WaitAndMayBlock(flag);
    } else {
      ++serial_;
      pipes_.Take(flag);
    }
    Observe(flag.to, {"WAIT_FLAG", SyncStep::Kind::kWait, {}, flag.from, flag.id});
  }
  void Barrier(Pipe pipe) {
    pipes_.Barrier(pipe);
    Observe(pipe, {"BAR", SyncStep::Kind::kBarrier});
  }
  // Call before a set and after a wait. It fills in the step's stamp.
  [[gnu::always_inline]] void Observe(Pipe pipe, const SyncStep& step) {
    if (execution_storage_.observer != nullptr) [[unlikely]] {
      Tell(pipe, step.name, step.kind, step.reach, step.peer, step.id);
    }
  }
  void DrainPipes();
  // Runs other cores until `is_ready` holds, and meanwhile this one's pipes that they set free.
  void WaitUntil(const shadow::Stamp& wait, const std::function<bool()>& is_ready);
  // Call after giving Pipe::kS something that may block it.
  void AwaitScalarUnit() {
    if (pipes_.IsBlocked(Pipe::kS)) [[unlikely]] {
      WaitUntil({}, [this] { return !pipes_.IsBlocked(Pipe::kS); });
    }
  }

  // Numbers an operation of this block, and finds its place if the process is checked.
  [[gnu::always_inline]] shadow::Stamp StampOf(Pipe pipe, const char* name) {
    return {.task = setup_.task,
            .core = id(),
            .serial = static_cast<uint32_t>(++serial_),
            .place = PlaceOf(name),
            .pipe = pipe};
  }
  [[gnu::always_inline]] shadow::PlaceId PlaceOf(const char* name) {
    if (borrowed_place_ != 0) [[unlikely]] {
      return borrowed_place_;
    }
    const KsanCall* call = scope_.outermost();
    return is_checked_ ? places_.InKernel(call != nullptr ? call->name : name, setup_.stack) : 0;
  }
  // While this is not 0, the core works for another one's call, and is reported there.
  void BorrowPlace(shadow::PlaceId place) { borrowed_place_ = place; }

  void InvalidParameter(const std::string& message) {
    ReportParameter(report::Kind::kInvalidParameter, StampOf(Pipe::kS, ""), message);
  }
  void ReportParameter(report::Kind kind, const shadow::Stamp& by, const std::string& message);
  [[noreturn]] void Unsupported(std::string name);
  // Adds the present place to `why`.
  [[noreturn]] void EndLaunch(report::Finding why, KsanStatus status, const char* operation = "");

  void NoteGmAccess(const shadow::Stamp& by, uint64_t address, shadow::Mode mode);
  void NoteLocalAccess(shadow::Space space, shadow::Range hull, shadow::Mode mode) {
    spins_.NoteAccess(hull.begin);
    if (mode != shadow::Mode::kRead) {
      Storage& storage = storage_[Index(space)];
      storage.used = std::max(storage.used, std::min(hull.end, storage.size));
    }
  }
  void NoteProgress() {
    spins_.NoteProgress();
    setup_.scheduler->NoteProgress();
  }
  void NoteWork(uint64_t bytes, uint64_t fixed = kWorkPerInstruction) {
    work_ += fixed + std::min(bytes, kWorkPerNote / 16);
    if (work_ >= kWorkPerNote) [[unlikely]] {
      work_ = 0;
      scheduler().NoteWork();
    }
  }
  void set_watched(bool is_watched) { is_watched_ = is_watched; }
  std::span<const std::byte> used_ub() const {
    const Storage& ub = storage_[Index(shadow::Space::kUb)];
    return {ub.memory.data, ub.used};
  }

  void* BlockLocal(const void* variable, size_t size);
  // Null for a memory that the core lacks.
  LocalMemory memory(shadow::Space space) const { return storage_[Index(space)].memory; }

  Machine& machine() { return machine_; }
  Scheduler& scheduler() const { return *setup_.scheduler; }
  shadow::CoreShadow& shadow() { return shadow_; }
  shadow::InitCheck& definedness() { return definedness_; }
  shadow::FlagCheck& flag_check() { return flag_check_; }
  Modes& modes() { return modes_; }
  Mutexes& mutexes() { return mutexes_; }
  const report::Tools& tools() const { return tools_; }
  const ChipRules& rules() const { return rules_; }
  Pipes& pipes() { return pipes_; }
  BufferTable& buffers() { return buffers_; }
  Queues& queues() { return queues_; }
  CallScope& scope() { return scope_; }
  WaitingDumps& dumps() { return dumps_; }
  void*& pointer(KsanBlockPointer which) { return pointers_[which]; }
  CoreSchedule* schedule() const { return setup_.schedule; }
  ExecutionStorage& execution_storage() { return execution_storage_; }
  shadow::Range stack() const { return setup_.stack; }
  uint32_t number() const { return number_; }
  bool is_cube() const { return is_cube_; }
  uint32_t id() const { return shadow_.order.core(); }
  const LaunchShape& shape() const { return setup_.shape; }
  uint32_t block_index() const { return setup_.block; }
  uint32_t block_count() const { return setup_.shape.blocks; }
  uint32_t subblock_index() const { return setup_.subblock; }
  // The block's cube core for a vector core, or one of its vector cores. Null if there is none.
  Core* Partner(uint32_t subblock) const {
    return !is_cube_      ? setup_.block_cores[0]
           : subblock < 2 ? setup_.block_cores[1 + subblock]
                          : nullptr;
  }
  uint64_t tiling_key() const { return setup_.tiling_key; }
  uint64_t NextCycle() { return ++serial_; }

 private:
  struct Storage {
    LocalMemory memory;
    uint64_t size = 0;
    uint64_t used = 0;  // Nothing from here on has been written.
  };

  // Work is counted in the time that a byte takes.
  static constexpr uint64_t kWorkPerInstruction = 1 << 10;
  static constexpr uint64_t kWorkPerQuickAccess = 1 << 6;
  static constexpr uint64_t kWorkPerNote = 1 << 19;

  [[gnu::cold]] static Core& CurrentSlowly();

  Issued Describe(Pipe pipe, const char* name);
  // The compiler inserts nothing on a cube core.
  shadow::AutoSync AutoSyncOf(uint32_t build_flags, shadow::AutoSync if_on) const {
    return (build_flags & KSAN_BUILD_AUTO_SYNC) != 0 && !is_cube_ ? if_on : shadow::AutoSync::kOff;
  }
  shadow::AutoSync AutoSyncOutsideCalls(bool is_element) const;
  bool MayAccessQuickly(shadow::Space space, shadow::Range bytes, uint32_t alignment) const;
  void RememberLoop(shadow::Range buffer, shadow::Range bytes, shadow::Mode mode);
  [[gnu::cold]] void WaitAndMayBlock(Flag flag);
  void CheckResidue();
  [[gnu::cold]] void Tell(Pipe pipe, const char* name, SyncStep::Kind kind, SyncStep::Reach reach,
                          Pipe peer, uint32_t flag);

  template <typename Instruction>
  void Submit(const Issued& issued, const Instruction& instruction) {
    if (!pipes_.IsBlocked(issued.stamp.pipe)) [[likely]] {
      Run(issued, shadow_.order.known(Pipe::kS), instruction);
      return;
    }
    pipes_.Submit(issued.stamp.pipe, [this, issued, instruction](const shadow::Clock& at_issue) {
      Run(issued, at_issue, instruction);
    });
  }

  template <typename Instruction>
  void Run(const Issued& issued, const shadow::Clock& at_issue, const Instruction& instruction) {
    Execution execution(*this, issued, at_issue);
    try {
      instruction(execution);
    } catch (const Execution::Abandoned&) {
      execution.Abandon();
    } catch (const Execution::ForOtherCore&) {
      return;
    }
    execution_storage_.views.Close();
    execution.Finish();
  }

  [[gnu::tls_model("initial-exec")]] static inline thread_local Core* running_ = nullptr;

  Machine& machine_;
  const uint32_t number_;
  const ChipRules rules_;
  const bool is_cube_;
  const bool is_checked_;
  const report::Tools tools_;
  std::array<std::optional<Pipe>, KSAN_PIPE_FIX + 1> own_pipes_;
  std::atomic<bool> is_watched_ = false;
  BlockSetup setup_;
  uint64_t serial_ = 0;
  uint64_t work_ = 0;
  uint32_t gm_reads_ = 0;
  bool takes_scalar_shortcuts_ = true;
  shadow::PlaceId borrowed_place_ = 0;

  std::deque<Mapping> mappings_;
  std::array<Storage, shadow::kSpaceCount> storage_{};
  Modes modes_;
  std::array<void*, KSAN_BLOCK_POINTERS> pointers_{};
  std::map<std::pair<const void*, size_t>, std::vector<std::max_align_t>> block_locals_;
  shadow::RangeMap<std::monostate> block_local_bytes_;

  shadow::CoreShadow shadow_;
  shadow::InitCheck definedness_;
  shadow::FlagCheck flag_check_;
  Pipes pipes_{shadow_.order};
  UnitFlags unit_flags_{pipes_, shadow_.order};
  Mutexes mutexes_{*this, pipes_, shadow_.order};
  BufferTable buffers_;
  Queues queues_{*this};
  CallScope scope_;
  WaitingDumps dumps_;
  SpinDetector spins_;
  ScalarLoops loops_;
  ExecutionStorage execution_storage_;
  RecentPlaces places_{machine_.places()};
};

}  // namespace ksan::runtime
