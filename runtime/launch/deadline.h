// When a launch must end, and the signal that tells its threads so.
//
// Only a signal reaches a kernel that loops without calling the runtime. Each thread gets one at
// the deadline and again every few milliseconds, until it is somewhere that it can be stopped.
#pragma once

#include <atomic>
#include <csignal>
#include <cstdint>
#include <ctime>

#include "runtime/abi/compiler.h"
#include "shadow/footprint.h"

namespace ksan::runtime {

class Deadline {
 public:
  // Without a limit, neither this nor an Alarm makes a system call.
  explicit Deadline(const KsanKernel& kernel);
  ~Deadline();
  Deadline(const Deadline&) = delete;
  Deadline& operator=(const Deadline&) = delete;

  uint32_t seconds() const { return seconds_; }
  bool has_passed() const { return has_passed_.load(std::memory_order_relaxed); }

  // Whether a core with this stack was interrupted in the kernel's own code, where it holds no lock
  // and leaves nothing of the runtime's half done.
  bool MayStopAt(const ucontext_t& context, shadow::Range stack) const;

  // While it lives, this thread calls Block::NoteOvertime once the deadline has passed.
  class Alarm {
   public:
    explicit Alarm(Deadline& deadline);
    ~Alarm();
    Alarm(const Alarm&) = delete;
    Alarm& operator=(const Alarm&) = delete;

   private:
    bool is_set_ = false;
    timer_t timer_{};
    sigset_t earlier_mask_{};
  };

 private:
  static void Ring(int number, siginfo_t* signal, void* context);

  const uint32_t seconds_;
  timespec due_{};
  shadow::Range kernel_code_;  // The segment that holds the kernel.
  struct sigaction earlier_action_{};
  std::atomic<bool> has_passed_ = false;
};

}  // namespace ksan::runtime
