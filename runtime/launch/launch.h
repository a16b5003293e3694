// Runs the blocks of one launch on the chip's cores.
//
// A core runs until it ends, waits or polls, and only then is another one started. No more blocks
// are resident than the chip has cores for, as on hardware. When nothing can run, that is a
// deadlock.
#pragma once

#include <csignal>
#include <map>

#include "runtime/core/core.h"
#include "runtime/core/cross_core_flags.h"
#include "runtime/core/rendezvous.h"
#include "runtime/launch/fiber.h"
#include "runtime/launch/stall_detector.h"

namespace ksan::runtime {

// A core and its stack, which are kept from one launch to the next.
struct CoreSlot {
  CoreSlot(Machine& machine, uint32_t number, bool is_cube)
      : core(machine, number, is_cube), fiber(number) {}

  Core core;
  Fiber fiber;
  bool is_resident = false;
  const std::function<bool()>* is_ready = nullptr;
  shadow::Stamp waiting_at;
  StallDetector stall;
};

// By number: the chip's vector cores, and then its cube cores. Each is made when first needed.
using CoreSlots = std::map<uint32_t, CoreSlot>;

class Launch final : public Scheduler {
 public:
  Launch(Machine& machine, CoreSlots& slots, const KsanKernel& kernel, uint32_t blocks,
         std::span<const std::byte> arguments);

  KsanStatus Run();

  // Ends the launch from the handler of a signal that its running core has raised.
  [[noreturn]] void Crash(const siginfo_t& signal, const ucontext_t& context);

  void WaitUntil(const shadow::Stamp& wait, const std::function<bool()>& is_ready) override;
  void Yield(const shadow::Stamp& read, bool is_spinning) override;
  void NoteProgress() override { ++progress_; }
  void Watch() override;
  [[noreturn]] void EndLaunch(report::Finding why, KsanStatus status) override;
  Rendezvous& rendezvous() override { return rendezvous_; }
  CrossCoreFlags& cross_core_flags() override { return cross_core_flags_; }

 private:
  bool CanRun(const CoreSlot& slot) const;
  bool StartBlock();
  std::span<CoreSlot* const> FreeSeat();
  void RunCore(CoreSlot& slot);
  void Resume(CoreSlot& slot);
  void ReportDeadlock();

  Machine& machine_;
  CoreSlots& slots_;
  const KsanKernel& kernel_;
  const LaunchShape shape_;
  const std::span<const std::byte> arguments_;
  const size_t arguments_room_;

  Rendezvous rendezvous_;
  CrossCoreFlags cross_core_flags_;
  // The cores in use. A seat is as many of them in a row as one block needs, its cube core first.
  std::vector<CoreSlot*> used_;
  uint32_t started_ = 0;
  uint32_t resident_ = 0;  // Cores.
  uint64_t progress_ = 1;
  CoreSlot* running_ = nullptr;
  KsanStatus status_ = KSAN_OK;
};

}  // namespace ksan::runtime
