#include "runtime/host/process.h"

#include <pthread.h>

#include "runtime/host/faults.h"

namespace ksan::runtime {
namespace {

struct Process {
  Machine machine{report::Channel::Connect()};
  CoreSlots core_slots;
  HeldTasks held_tasks{machine.shadow().tasks(), machine.shadow().options().schedule};
  ExitDuties exit_duties{machine, held_tasks};
};

// Neither is ever destroyed, since the program's own destructors may still free device memory.
Process* process = nullptr;
pthread_mutex_t mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

// Runs after the destructors of all that links the runtime.
[[gnu::destructor]] void FinishProcess() {
  if (process != nullptr && Core::Running() == nullptr) {
    HostLock().exit_duties().CarryOut();
  }
}

// A child would do the held work a second time.
void PrepareFork() {
  pthread_mutex_lock(&mutex);
  process->held_tasks.FinishAll();
  process->exit_duties.Announce();
}

void BeginChild() {
  mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
  process->exit_duties.NoteForked();
}

}  // namespace

HostLock::HostLock() {
  // A kernel has called. In its turn it runs on the thread that holds the lock.
  if (Core* core = Core::Running()) {
    core->TakeTurn();
  }
  pthread_mutex_lock(&mutex);
  if (process == nullptr) {
    process = new Process;
    InstallFaultHandlers();
    pthread_atfork(PrepareFork, [] { pthread_mutex_unlock(&mutex); }, BeginChild);
  }
}

HostLock::~HostLock() {
  process->machine.shadow().findings().EndHostCall();
  process->exit_duties.Announce();
  pthread_mutex_unlock(&mutex);
}

Machine& HostLock::machine() const { return process->machine; }

CoreSlots& HostLock::core_slots() const { return process->core_slots; }

HeldTasks& HostLock::held_tasks() const { return process->held_tasks; }

ExitDuties& HostLock::exit_duties() const { return process->exit_duties; }

void HostLock::Submit(const char* api, Stream* stream,
                      std::function<void(shadow::Stamp)> run) const {
  Machine& machine = process->machine;
  if (stream == nullptr || !held_tasks().may_hold()) {
    run(machine.BeginCall(api, device(), stream));
    return;
  }
  const shadow::Stamp submitted = machine.BeginCall(api, device(), nullptr);
  held_tasks().Submit({stream, [&machine, stream, submitted, run = std::move(run)] {
                         shadow::Stamp by = submitted;
                         by.task = machine.BeginCall("", device(), stream).task;
                         run(by);
                         machine.shadow().findings().EndHostCall();
                       }});
}

Context& HostLock::context() {
  thread_local Context selected;
  return selected;
}

}  // namespace ksan::runtime
