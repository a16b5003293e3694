// The process's helper threads, which last from one launch to the next.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>

#include "shadow/backlog.h"

namespace ksan::runtime {

class Crew {
 public:
  // A forked child gets a new one, since it has none of its parent's threads.
  static Crew& OfProcess();

  // Has up to `count` threads call `task`; fewer if the system will not make so many.
  void Start(uint32_t count, std::function<void()> task);
  // Returns once those that have called it have returned. The others no longer will.
  void Finish();

  // Kept here so that their pages serve the next launch too.
  std::deque<shadow::Backlog>& backlogs() { return backlogs_; }

 private:
  bool AddThread();
  [[noreturn]] void Serve();

  std::mutex mutex_;
  std::condition_variable has_task_;
  std::condition_variable is_idle_;
  std::function<void()> task_;
  std::deque<shadow::Backlog> backlogs_;
  uint32_t threads_ = 0;
  uint32_t wanted_ = 0;
  uint32_t busy_ = 0;
};

}  // namespace ksan::runtime
