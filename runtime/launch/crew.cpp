#include "runtime/launch/crew.h"

#include <unistd.h>

#include <system_error>
#include <thread>

#include "runtime/launch/fault_signals.h"

namespace ksan::runtime {

Crew& Crew::OfProcess() {
  // Never destroyed, since its threads never end.
  static Crew* crew = nullptr;
  static pid_t owner = 0;
  if (crew == nullptr || owner != getpid()) {
    crew = new Crew;
    owner = getpid();
  }
  return *crew;
}

void Crew::Start(uint32_t count, std::function<void()> task) {
  const std::scoped_lock lock(mutex_);
  while (threads_ < count && AddThread()) {
    ++threads_;
  }
  task_ = std::move(task);
  wanted_ = count;
  has_task_.notify_all();
}

void Crew::Finish() {
  std::unique_lock lock(mutex_);
  wanted_ = 0;
  is_idle_.wait(lock, [this] { return busy_ == 0; });
}

bool Crew::AddThread() {
  // The program's own signals are for the program's own threads.
  sigset_t blocked;
  sigfillset(&blocked);
  for (const int number : kFaultSignals) {
    sigdelset(&blocked, number);
  }
  sigset_t before;
  pthread_sigmask(SIG_SETMASK, &blocked, &before);
  bool is_made = true;
  try {
    std::thread([this] { Serve(); }).detach();
  } catch (const std::system_error&) {
    is_made = false;
  }
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return is_made;
}

void Crew::Serve() {
  const SignalStack stack;
  std::unique_lock lock(mutex_);
  while (true) {
    has_task_.wait(lock, [this] { return wanted_ != 0; });
    --wanted_;
    ++busy_;
    lock.unlock();
    task_();
    lock.lock();
    --busy_;
    is_idle_.notify_one();
  }
}

}  // namespace ksan::runtime
