// One cube or vector core, as the kernel that runs on it sees it.
#pragma once

#include <cstring>

#include "runtime/core/core_place.h"
#include "runtime/core/execution.h"
#include "runtime/core/modes.h"
#include "runtime/core/mutexes.h"
#include "runtime/core/pipes.h"
#include "runtime/core/queues.h"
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
  // Runs other cores until `is_ready` holds. `wait` is named if it never does.
  virtual void WaitUntil(const shadow::Stamp& wait, const std::function<bool()>& is_ready) = 0;
  // Runs other cores for a while. `is_spinning` says that the core only polls at `read`.
  virtual void Yield(const shadow::Stamp& read, bool is_spinning) = 0;
  // Something has happened that a polling core might see.
  virtual void NoteProgress() = 0;
  // Called on each entry to the runtime while the core is watched.
  virtual void Watch() = 0;
  [[noreturn]] virtual void EndLaunch(report::Finding why, KsanStatus status) = 0;
  virtual Rendezvous& rendezvous() = 0;
  virtual CrossCoreFlags& cross_core_flags() = 0;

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
};

class Core {
 public:
  Core(Machine& machine, uint32_t number, bool is_cube);

  // The core whose kernel has called the runtime.
  static Core& Current() {
    Core* core = running_;
    if (core == nullptr || core->is_watched_) [[unlikely]] {
      return CurrentSlowly();
    }
    return *core;
  }
  static Core* Running() { return running_; }
  static void SetRunning(Core* core) { running_ = core; }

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
  uint64_t ReadRegister(uint64_t offset, uint64_t size);
  // Copies memory without being an access. False if it is out of bounds.
  bool Peek(shadow::Space space, uint64_t address, std::span<std::byte> out);
  void FlushCache(uint64_t address, bool entire);

  // None for a pipe of the other type of core, whose flags and barriers do nothing.
  std::optional<Pipe> OwnPipe(uint32_t number) const {
    const std::optional<Pipe> pipe = PipeNumbered(number);
    return pipe && HasPipe(is_cube_, *pipe) ? pipe : std::nullopt;
  }
  void SetFlag(Flag flag);
  void WaitFlag(Flag flag);
  void Barrier(Pipe pipe) { pipes_.Barrier(pipe); }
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
  shadow::Stamp StampOf(Pipe pipe, const char* name);
  shadow::PlaceId PlaceOf(const char* name) {
    if (borrowed_place_ != 0) [[unlikely]] {
      return borrowed_place_;
    }
    const KsanCall* call = scope_.outermost();
    return is_checked_
               ? machine_.places().InKernel(call != nullptr ? call->name : name, setup_.stack)
               : 0;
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
  shadow::FlagCheck& flag_check() { return flag_check_; }
  Modes& modes() { return modes_; }
  Mutexes& mutexes() { return mutexes_; }
  const ChipRules& rules() const { return rules_; }
  Pipes& pipes() { return pipes_; }
  BufferTable& buffers() { return buffers_; }
  Queues& queues() { return queues_; }
  CallScope& scope() { return scope_; }
  WaitingDumps& dumps() { return dumps_; }
  void*& pointer(KsanBlockPointer which) { return pointers_[which]; }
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
  uint64_t NextCycle() { return ++serial_; }

 private:
  struct Storage {
    LocalMemory memory;
    uint64_t size = 0;
    uint64_t used = 0;  // Nothing from here on has been written.
  };

  static Core& CurrentSlowly();

  Issued Describe(Pipe pipe, const char* name);
  shadow::AutoSync AutoSyncOf(uint32_t build_flags, shadow::AutoSync if_on) const;
  void CheckResidue();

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
      execution.Trace([](shadow::Flow&) {});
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
  bool is_watched_ = false;
  BlockSetup setup_;
  uint64_t serial_ = 0;
  uint32_t gm_reads_ = 0;
  shadow::PlaceId borrowed_place_ = 0;

  std::deque<Mapping> mappings_;
  std::array<Storage, shadow::kSpaceCount> storage_{};
  Modes modes_;
  std::array<void*, KSAN_BLOCK_POINTERS> pointers_{};
  std::map<std::pair<const void*, size_t>, std::vector<std::max_align_t>> block_locals_;

  shadow::CoreShadow shadow_;
  shadow::FlagCheck flag_check_;
  Pipes pipes_{shadow_.order};
  UnitFlags unit_flags_{pipes_, shadow_.order};
  Mutexes mutexes_{pipes_, shadow_.order};
  BufferTable buffers_;
  Queues queues_{*this};
  CallScope scope_;
  WaitingDumps dumps_;
  SpinDetector spins_;
  ExecutionStorage execution_storage_;
};

}  // namespace ksan::runtime
