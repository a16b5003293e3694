// What a process has yet to do when it exits. `ksan` is kept told of it, since _exit, exec and
// signals end a process without it.
#pragma once

#include <set>

#include "report/message.h"
#include "runtime/device/machine.h"
#include "runtime/schedule/held_tasks.h"

namespace ksan::runtime {

class ExitDuties {
 public:
  ExitDuties(Machine& machine, HeldTasks& held_tasks);

  void NoteAllocated(uint64_t address);
  void NoteFreed(uint64_t address) { own_allocations_.erase(address); }
  // In a forked child, whose parent's allocations are not its leaks.
  void NoteForked();

  // Call after each host call.
  void Announce();

  void CarryOut();

 private:
  Machine& machine_;
  HeldTasks& held_tasks_;
  const bool checks_memory_;
  std::set<uint64_t> own_allocations_;  // Kept only if they are to be checked.
  bool is_forked_ = false;
  report::LooseEnds announced_;
};

}  // namespace ksan::runtime
