// A core's pipes as queues, and the flags between them.
//
// An instruction runs as it is issued, unless its pipe is waiting for a flag that has not been
// set. It then queues, and runs when the set comes.
#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "shadow/order/core_order.h"
#include "shadow/synccheck/flag_check.h"

namespace ksan::runtime {

using shadow::Flag;
using shadow::Pipe;

class Pipes {
 public:
  static constexpr uint32_t kEventIds = Flag::kIds;

  struct Waiting {
    Flag flag;
    shadow::Stamp by;
    // These two stand in for `flag` if the wait is for something else. A schedule's has no reason.
    const char* why_endless = nullptr;
    std::function<bool()> is_over;
  };

  explicit Pipes(shadow::CoreOrder& order) : order_(order) {}

  void Reset();

  bool IsBlocked(Pipe pipe) const { return queues_[Index(pipe)].waiting.has_value(); }
  bool IsAnyBlocked() const { return blocked_ != 0; }
  const std::optional<Waiting>& waiting(Pipe pipe) const { return queues_[Index(pipe)].waiting; }

  // Runs step(at_issue) now, or a copy of it when the pipe's turn comes.
  template <typename Step>
  void Submit(Pipe pipe, const Step& step) {
    if (!IsBlocked(pipe)) [[likely]] {
      step(order_.known(Pipe::kS));
    } else {
      Enqueue(pipe, step);
    }
  }

  void Set(Flag flag) {
    if (IsAnyBlocked()) [[unlikely]] {
      SetAmongBlocked(flag);
    } else {
      order_.Acquire(flag.from, order_.known(Pipe::kS));
      Raise(flag);
    }
  }
  // Whether a wait that is issued now may have to block.
  bool MayBlock(Flag flag) const { return IsBlocked(flag.to) || signals_[flag.index()].count == 0; }
  void Wait(Flag flag, const shadow::Stamp& by);
  // A wait that cannot block.
  void Take(Flag flag) {
    Signals& signals = signals_[flag.index()];
    order_.Acquire(flag.to, signals.first);
    --pending_signals_;
    if (--signals.count != 0) [[unlikely]] {
      TakePiled(signals);
    }
  }
  void Barrier(Pipe pipe);

  // Blocks the pipe until is_over(). Whoever may have changed that calls RetryAll.
  template <typename Condition>
  void WaitUntil(Pipe pipe, const shadow::Stamp& by, const char* why_endless, Condition is_over) {
    Submit(pipe, [=, this](const shadow::Clock&) {
      if (!is_over()) {
        queues_[Index(pipe)].waiting = {{}, by, why_endless, is_over};
        ++blocked_;
      }
    });
  }
  bool CanResume() const;
  void RetryAll();

 private:
  using Step = std::function<void(const shadow::Clock&)>;

  struct Queue {
    bool CanResume() const { return waiting && waiting->is_over && waiting->is_over(); }

    std::optional<Waiting> waiting;
    std::deque<std::pair<Step, shadow::Clock>> steps;
  };

  // A flag is one bit, but sets that pile up are kept, so that the run can go on past a report.
  struct Signals {
    shadow::Clock first;
    uint32_t count = 0;
    std::vector<shadow::Clock> piled;
  };

  void Raise(Flag flag) {
    Signals& signals = signals_[flag.index()];
    if (signals.count != 0) [[unlikely]] {
      Pile(flag);
      return;
    }
    order_.Release(flag.from, signals.first);
    signals.count = 1;
    ++pending_signals_;
  }
  void Pile(Flag flag);
  static void TakePiled(Signals& signals);
  void SetAmongBlocked(Flag flag);
  void Enqueue(Pipe pipe, Step step);
  void Resume(Pipe pipe);

  shadow::CoreOrder& order_;
  std::array<Queue, shadow::kPipeCount> queues_;
  std::array<Signals, Flag::kCount> signals_;
  uint64_t pending_signals_ = 0;
  uint32_t blocked_ = 0;
};

}  // namespace ksan::runtime
