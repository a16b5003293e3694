// Happens-before among the host and the tasks on streams: launches, copies and fills.
//
// All host threads count as one agent, which can hide a race but cannot invent one.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace ksan::shadow {

// Tasks are numbered from 1 in the order of their submission.
using TaskId = uint32_t;
inline constexpr TaskId kHostTask = 0;

// For each stream, the last of its tasks that is known to have finished.
class StreamClock {
 public:
  TaskId Of(uint32_t stream) const { return stream < tasks_.size() ? tasks_[stream] : 0; }

  void Raise(uint32_t stream, TaskId task) {
    if (stream >= tasks_.size()) {
      tasks_.resize(stream + 1);
    }
    tasks_[stream] = std::max(tasks_[stream], task);
  }

  void Join(const StreamClock& other) {
    for (uint32_t stream = 0; stream < other.tasks_.size(); ++stream) {
      Raise(stream, other.tasks_[stream]);
    }
  }

  bool Covers(const StreamClock& other) const {
    for (uint32_t stream = 0; stream < other.tasks_.size(); ++stream) {
      if (other.tasks_[stream] > Of(stream)) {
        return false;
      }
    }
    return true;
  }

 private:
  std::vector<TaskId> tasks_;
};

class TaskOrder {
 public:
  struct Task {
    uint32_t stream = 0;
    int32_t device = 0;
  };

  // Makes a new task current. `clock` is its stream's, and comes to include the task.
  void BeginTask(Task task, StreamClock& clock) {
    clock.Join(host_at_submission_ != nullptr ? *host_at_submission_ : host_);
    known_ = clock;
    current_ = tasks_.size();
    tasks_.push_back(task);
    clock.Raise(task.stream, current_);
  }

  void BeginHostCall(int32_t device) {
    known_ = host_;
    current_ = kHostTask;
    tasks_[kHostTask].device = device;
  }

  // For a schedule that holds tasks back: what the host knew when it submitted the one that is to
  // begin, and the oldest that has not ended. Null for none.
  void set_host_at_submission(const StreamClock* clock) { host_at_submission_ = clock; }
  void set_host_at_oldest_held(const StreamClock* clock) { host_at_oldest_held_ = clock; }

  void HostWaitedFor(const StreamClock& clock) { host_.Join(clock); }

  TaskId current() const { return current_; }
  const Task& task(TaskId id) const { return tasks_[id]; }
  const StreamClock& host() const { return host_; }
  // What the current task or host call comes after.
  const StreamClock& known() const { return known_; }

  bool IsBeforeCurrent(TaskId id) const { return known_.Of(tasks_[id].stream) >= id; }
  // Once the host has waited for a task, nothing can race with it any more.
  bool IsRetired(TaskId id) const {
    const StreamClock& known = host_at_oldest_held_ != nullptr ? *host_at_oldest_held_ : host_;
    return known.Of(tasks_[id].stream) >= id;
  }

 private:
  std::vector<Task> tasks_{1};
  TaskId current_ = kHostTask;
  StreamClock host_;
  StreamClock known_;
  const StreamClock* host_at_submission_ = nullptr;
  const StreamClock* host_at_oldest_held_ = nullptr;
};

}  // namespace ksan::shadow
