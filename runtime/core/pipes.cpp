#include "runtime/core/pipes.h"

#include <utility>

namespace ksan::runtime {
namespace {

constexpr size_t kMostPiledSets = 64;

}  // namespace

using shadow::Clock;

void Pipes::Reset() {
  if (std::exchange(pending_signals_, 0) != 0) {
    for (auto& signals : signals_) {
      signals.count = 0;
      signals.piled.clear();
    }
  }
  // A launch may end while a pipe works off its queue.
  if (std::exchange(blocked_, 0) != 0 ||
      std::ranges::any_of(queues_, [](const Queue& queue) { return !queue.steps.empty(); })) {
    queues_ = {};
  }
}

void Pipes::Enqueue(Pipe pipe, Step step) {
  queues_[Index(pipe)].steps.emplace_back(std::move(step), order_.known(Pipe::kS));
}

void Pipes::Pile(Flag flag) {
  if (Signals& signals = signals_[flag.index()]; signals.count < kMostPiledSets) {
    signals.piled.push_back(order_.Release(flag.from));
    ++signals.count;
    ++pending_signals_;
  }
}

void Pipes::TakePiled(Signals& signals) {
  signals.first = signals.piled.front();
  signals.piled.erase(signals.piled.begin());
}

void Pipes::SetAmongBlocked(Flag flag) {
  Submit(flag.from, [this, flag](const Clock& at_issue) {
    order_.Acquire(flag.from, at_issue);
    const std::optional<Waiting>& waiter = waiting(flag.to);
    if (waiter && !waiter->is_over && waiter->flag == flag) {
      order_.Synchronize(flag.from, flag.to);
      Resume(flag.to);
    } else {
      Raise(flag);
    }
  });
}

void Pipes::Wait(Flag flag, const shadow::Stamp& by) {
  Submit(flag.to, [this, flag, by](const Clock&) {
    if (signals_[flag.index()].count == 0) {
      queues_[Index(flag.to)].waiting = {flag, by};
      ++blocked_;
    } else {
      Take(flag);
    }
  });
}

void Pipes::Barrier(Pipe pipe) {
  Submit(pipe, [this, pipe](const Clock&) { order_.Synchronize(pipe, pipe); });
}

bool Pipes::CanResume() const { return std::ranges::any_of(queues_, &Queue::CanResume); }

void Pipes::RetryAll() {
  for (size_t pipe = 0; pipe < queues_.size() && blocked_ != 0; ++pipe) {
    if (queues_[pipe].CanResume()) {
      Resume(static_cast<Pipe>(pipe));
    }
  }
}

void Pipes::Resume(Pipe pipe) {
  Queue& queue = queues_[Index(pipe)];
  queue.waiting.reset();
  --blocked_;
  while (!queue.waiting && !queue.steps.empty()) {
    const auto [step, at_issue] = std::move(queue.steps.front());
    queue.steps.pop_front();
    step(at_issue);
  }
}

}  // namespace ksan::runtime
