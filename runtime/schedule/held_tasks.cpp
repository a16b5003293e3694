#include "runtime/schedule/held_tasks.h"

namespace ksan::runtime {
namespace {

constexpr size_t kMostHeld = 64;

bool Follows(const HeldTasks::Task& later, const HeldTasks::Task& earlier) {
  return later.stream == earlier.stream || (later.waits && later.event == earlier.event);
}

}  // namespace

HeldTasks::HeldTasks(shadow::TaskOrder& order, std::optional<uint32_t> seed) : order_(order) {
  if (seed) {
    dice_ = Dice{*seed};
  }
}

void HeldTasks::Submit(Task task) {
  if (!dice_ || is_running_) {
    task.run();
    return;
  }
  // An event holds one record, so its earlier one must have served first.
  if (task.event != nullptr && !task.waits) {
    FinishUsesOf(task.event);
  }
  held_.push_back({std::move(task), order_.host()});
  order_.set_host_at_oldest_held(&held_.front().host);
  if (dice_->OneIn(3)) {
    Run(std::prev(held_.end()));
  } else if (held_.size() > kMostHeld) {
    Run(held_.begin());
  }
}

void HeldTasks::Run(Position position) {
  for (auto earlier = held_.begin(); earlier != position;) {
    if (const Position candidate = earlier++; Follows(position->task, candidate->task)) {
      Run(candidate);
    }
  }
  is_running_ = true;
  order_.set_host_at_submission(&position->host);
  position->task.run();
  order_.set_host_at_submission(nullptr);
  is_running_ = false;
  held_.erase(position);
  order_.set_host_at_oldest_held(held_.empty() ? nullptr : &held_.front().host);
}

template <typename Matches>
void HeldTasks::FinishWhere(Matches matches) {
  while (!is_running_) {
    std::vector<Position> due;
    for (auto position = held_.begin(); position != held_.end(); ++position) {
      if (matches(position->task)) {
        due.push_back(position);
      }
    }
    if (due.empty() || !dice_) {
      return;
    }
    Run(due[dice_->Below(due.size())]);
  }
}

void HeldTasks::Finish(const Stream& stream) {
  FinishWhere([&](const Task& task) { return task.stream == &stream; });
}

void HeldTasks::FinishUsesOf(const void* event) {
  FinishWhere([&](const Task& task) { return task.event == event; });
}

void HeldTasks::FinishAll() {
  FinishWhere([](const Task&) { return true; });
}

}  // namespace ksan::runtime
