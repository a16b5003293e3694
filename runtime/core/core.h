// One vector core, as the kernel that runs on it sees it.
#pragma once

#include <cstring>

#include "runtime/core/execution.h"
#include "runtime/core/modes.h"
#include "runtime/core/pipes.h"
#include "runtime/core/queues.h"
#include "runtime/core/spin_detector.h"
#include "runtime/device/machine.h"

namespace ksan::runtime {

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

 protected:
  ~Scheduler() = default;
};

struct LocalMemory {
  shadow::Region* region = nullptr;
  std::byte* data = nullptr;
};

struct BlockSetup {
  Scheduler* scheduler = nullptr;
  const KsanKernel* kernel = nullptr;
  shadow::TaskId task = 0;
  uint32_t index = 0;
  uint32_t count = 0;
  shadow::Range stack;
};

class Core {
 public:
  Core(Machine& machine, uint32_t number);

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
  // Waits for the pipes, and checks the state that the kernel leaves.
  void EndBlock();

  // Runs instruction(Execution&) now, or a copy of it when the pipe's turn comes. So it must hold
  // its arguments and the modes by value.
  template <typename Instruction>
  void Issue(Pipe pipe, const char* name, const Instruction& instruction) {
    const Issued issued = Describe(pipe, name);
    if (!pipes_.IsBlocked(pipe)) [[likely]] {
      Run(issued, shadow_.order.known(Pipe::kS), instruction);
      return;
    }
    pipes_.Submit(pipe, [this, issued, instruction](const shadow::Clock& at_issue) {
      Run(issued, at_issue, instruction);
    });
  }

  // Checks an access of the scalar unit, and returns where to make it.
  std::byte* AccessScalar(shadow::Space space, shadow::Range bytes, uint32_t alignment,
                          shadow::Mode mode, bool is_cached);
  uint64_t ReadRegister(uint64_t offset, uint64_t size);
  // Copies memory without being an access. False if it is out of bounds.
  bool Peek(shadow::Space space, uint64_t address, std::span<std::byte> out);
  void FlushCache(uint64_t address, bool entire);

  void SetFlag(Flag flag);
  void WaitFlag(Flag flag);
  void Barrier(Pipe pipe) { pipes_.Barrier(pipe); }
  void DrainPipes();

  // Numbers an operation of this block, and finds its place if the process is checked.
  shadow::Stamp StampOf(Pipe pipe, const char* name);
  shadow::PlaceId PlaceOf(const char* name) {
    const KsanCall* call = scope_.outermost();
    return is_checked_
               ? machine_.places().InKernel(call != nullptr ? call->name : name, setup_.stack)
               : 0;
  }

  void InvalidParameter(const std::string& message) {
    ReportParameter(report::Kind::kInvalidParameter, StampOf(Pipe::kS, ""), message);
  }
  void ReportParameter(report::Kind kind, const shadow::Stamp& by, const std::string& message);
  [[noreturn]] void Unsupported(std::string name);
  // Adds the present place to `why`.
  [[noreturn]] void EndLaunch(report::Finding why, KsanStatus status, const char* operation = "");

  void NoteGmAccess(const shadow::Stamp& by, uint64_t address, shadow::Mode mode);
  void NoteUbAccess(shadow::Range hull, shadow::Mode mode) {
    spins_.NoteAccess(hull.begin);
    if (mode != shadow::Mode::kRead) {
      ub_used_ = std::max(ub_used_, std::min(hull.end, shadow_.ub.bytes.end));
    }
  }
  void NoteProgress() {
    spins_.NoteProgress();
    setup_.scheduler->NoteProgress();
  }
  void set_watched(bool is_watched) { is_watched_ = is_watched; }
  std::span<const std::byte> used_ub() const { return {ub_.data(), ub_used_}; }

  void* BlockLocal(const void* variable, size_t size);
  LocalMemory memory(shadow::Space space);

  Machine& machine() { return machine_; }
  Scheduler& scheduler() const { return *setup_.scheduler; }
  shadow::CoreShadow& shadow() { return shadow_; }
  shadow::FlagCheck& flag_check() { return flag_check_; }
  Modes& modes() { return modes_; }
  Pipes& pipes() { return pipes_; }
  BufferTable& buffers() { return buffers_; }
  Queues& queues() { return queues_; }
  CallScope& scope() { return scope_; }
  void*& pointer(KsanBlockPointer which) { return pointers_[which]; }
  ExecutionStorage& execution_storage() { return execution_storage_; }
  shadow::Range stack() const { return setup_.stack; }
  uint32_t number() const { return number_; }
  uint32_t block_index() const { return setup_.index; }
  uint32_t block_count() const { return setup_.count; }
  uint64_t NextCycle() { return ++serial_; }

 private:
  static Core& CurrentSlowly();

  Issued Describe(Pipe pipe, const char* name);
  void CheckResidue();

  template <typename Instruction>
  void Run(const Issued& issued, const shadow::Clock& at_issue, const Instruction& instruction) {
    Execution execution(*this, issued, at_issue);
    try {
      instruction(execution);
    } catch (const Execution::Abandoned&) {
      execution.Trace([](shadow::Flow&) {});
    }
    execution_storage_.views.Close();
    execution.Finish();
  }

  [[gnu::tls_model("initial-exec")]] static inline thread_local Core* running_ = nullptr;

  Machine& machine_;
  const uint32_t number_;
  const bool is_checked_;
  bool is_watched_ = false;
  BlockSetup setup_;
  uint64_t serial_ = 0;
  uint32_t gm_reads_ = 0;

  Mapping ub_;
  uint64_t ub_used_ = 0;
  std::array<std::byte, kRegisterBytes> registers_{};
  Modes modes_;
  std::array<void*, KSAN_BLOCK_POINTERS> pointers_{};
  std::map<std::pair<const void*, size_t>, std::vector<std::max_align_t>> block_locals_;

  shadow::CoreShadow shadow_;
  shadow::FlagCheck flag_check_;
  Pipes pipes_{shadow_.order};
  BufferTable buffers_;
  Queues queues_{*this};
  CallScope scope_;
  SpinDetector spins_;
  ExecutionStorage execution_storage_;
};

}  // namespace ksan::runtime
