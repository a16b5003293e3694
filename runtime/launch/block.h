// One block of a launch on its cores. The object is used again for a later block.
//
// Its cores run by turns, each until it ends, waits or polls.
#pragma once

#include <csignal>

#include "runtime/core/cross_core_flags.h"
#include "runtime/core/rendezvous.h"
#include "runtime/launch/core_slot.h"

namespace ksan::runtime {

class Launch;

class alignas(shadow::kCacheLine) Block final : public Scheduler {
 public:
  // The cube core comes first.
  Block(Launch& launch, std::vector<CoreSlot*> cores);

  void Begin(uint32_t index);
  // Begins it before its turn. It needs the backlog until it has been seated.
  void BeginAhead(uint32_t index, shadow::Backlog& backlog);
  // Its turn has come, and it takes this seat of the chip.
  void Seat(uint32_t seat);

  bool CanRun() const;
  // Returns when no core can run, when one has polled, or when one is interrupted.
  void Run();
  // From any thread: has a block that runs ahead interrupted at its next call of the runtime.
  void AskToPause();
  // Whether it has been interrupted, and may go on before its turn.
  bool is_paused() const { return is_interrupted_ && !needs_turn_; }
  bool is_long() const { return is_long_; }
  bool has_ended() const { return std::ranges::none_of(cores_, &CoreSlot::is_resident); }
  uint32_t index() const { return index_; }
  std::span<CoreSlot* const> cores() const { return cores_; }

  // Ends the launch from the handler of a signal that the running core has raised.
  [[noreturn]] void Crash(const siginfo_t& signal, const ucontext_t& context);
  // From the handler of the signal that repeats once the launch's time is up.
  void NoteOvertime(const ucontext_t& context);

  void TakeTurn() override;
  void WaitUntil(const shadow::Stamp& wait, const std::function<bool()>& is_ready) override;
  void Yield(const shadow::Stamp& read, bool is_spinning) override;
  void NoteProgress() override { ++*progress_; }
  void NoteWork() override;
  void NoteSignal(shadow::Region& region) override;
  void Watch() override;
  [[noreturn]] void EndLaunch(report::Finding why, KsanStatus status) override;
  uint32_t NumberOnChip(const Core& core) override;
  Rendezvous& rendezvous() override;
  CrossCoreFlags& cross_core_flags() override;
  BlockStates& states() override { return states_; }

 private:
  bool CanRun(const CoreSlot& slot) const;
  void RunCore(CoreSlot& slot);
  void Interrupt();
  void CatchUp();
  [[noreturn]] void TimeOut(const shadow::Stamp& at);

  Launch& launch_;
  const std::vector<CoreSlot*> cores_;
  uint32_t index_ = 0;
  uint32_t seat_ = 0;
  BlockStates states_;
  uint64_t* progress_ = nullptr;

  // Where the round over the cores stands.
  size_t running_ = 0;
  bool has_run_ = false;
  bool has_polled_ = false;
  bool is_interrupted_ = false;

  // Once the launch's time is up.
  std::atomic<uint32_t> overtime_signals_ = 0;
  std::atomic<bool> has_timed_out_ = false;

  // While it runs ahead.
  bool is_ahead_ = false;
  bool needs_turn_ = false;
  bool is_long_ = false;
  std::atomic<bool> must_pause_ = false;
  uint64_t own_progress_ = 0;
  shadow::Backlog* backlog_ = nullptr;
  CrossCoreFlags own_flags_;
  std::optional<report::Finding> crash_;
};

}  // namespace ksan::runtime
