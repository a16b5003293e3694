// The work that streams have been given and, under a schedule, have yet to do.
#pragma once

#include <functional>
#include <list>
#include <optional>

#include "runtime/device/streams.h"
#include "runtime/schedule/dice.h"

namespace ksan::runtime {

class HeldTasks {
 public:
  struct Task {
    Stream* stream = nullptr;
    std::function<void()> run;
    const void* event = nullptr;  // The one that it waits for, or else sets.
    bool waits = false;
  };

  // Without a seed, all work runs as it is submitted.
  HeldTasks(shadow::TaskOrder& order, std::optional<uint32_t> seed);

  bool may_hold() const { return dice_.has_value(); }
  bool is_empty() const { return held_.empty(); }
  // Whether the host is making a call that held work does not come after.
  bool is_host_ahead() const { return !held_.empty() && !is_running_; }

  void Submit(Task task);
  void Finish(const Stream& stream);
  void FinishUsesOf(const void* event);
  void FinishAll();

 private:
  struct Held {
    Task task;
    shadow::StreamClock host;
  };
  using Position = std::list<Held>::iterator;

  template <typename Matches>
  void FinishWhere(Matches matches);
  // Runs first what the task comes after.
  void Run(Position position);

  shadow::TaskOrder& order_;
  std::optional<Dice> dice_;
  std::list<Held> held_;  // In the order of their submission.
  bool is_running_ = false;
};

}  // namespace ksan::runtime
