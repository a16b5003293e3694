// The process's helper threads, which last from one launch to the next.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <mutex>

namespace ksan::runtime {

class Crew {
 public:
  // A forked child gets a new one, since it has none of its parent's threads.
  static Crew& OfProcess();

  // Has up to `count` threads call `task`; fewer if the system will not make so many.
  void Start(uint32_t count, std::function<void()> task);
  // Returns once those that have called it have returned. The others no longer will.
  void Finish();

 private:
  bool AddThread();
  [[noreturn]] void Serve();

  std::mutex mutex_;
  std::condition_variable has_task_;
  std::condition_variable is_idle_;
  std::function<void()> task_;
  uint32_t threads_ = 0;
  uint32_t wanted_ = 0;
  uint32_t busy_ = 0;
};

}  // namespace ksan::runtime
