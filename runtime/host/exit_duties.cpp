#include "runtime/host/exit_duties.h"

#include <utility>

namespace ksan::runtime {

ExitDuties::ExitDuties(Machine& machine, HeldTasks& held_tasks)
    : machine_(machine),
      held_tasks_(held_tasks),
      checks_memory_(machine.shadow().options().check_leaks ||
                     machine.shadow().options().check_unused_memory) {}

void ExitDuties::NoteAllocated(uint64_t address) {
  if (checks_memory_) {
    own_allocations_.insert(address);
  }
}

void ExitDuties::NoteForked() {
  is_forked_ = true;
  own_allocations_.clear();
  announced_ = {};
}

void ExitDuties::Announce() {
  const report::LooseEnds now{.has_held_work = !held_tasks_.is_empty(),
                              .has_live_memory = !own_allocations_.empty()};
  if (std::exchange(announced_, now) != now) {
    machine_.Send(now);
  }
}

void ExitDuties::CarryOut() {
  held_tasks_.FinishAll();
  if (!is_forked_) {
    machine_.FinishProcess();
  } else if (!own_allocations_.empty()) {
    for (const uint64_t address : own_allocations_) {
      machine_.shadow().StillAllocatedAtExit(machine_.memory().Find(address)->region);
    }
    machine_.Send(report::ProcessFinished{});
  }
  own_allocations_.clear();
}

}  // namespace ksan::runtime
