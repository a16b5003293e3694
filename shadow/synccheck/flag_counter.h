// One core's counter for one cross-core flag: signals raise it, and that core's waits lower it.
//
// It can overflow under some schedule unless each signal is ordered after the wait that makes
// room for it, so the verdict does not depend on which core happened to run first.
#pragma once

#include <deque>
#include <optional>

#include "shadow/context.h"

namespace ksan::shadow {

class FlagCounter {
 public:
  static constexpr size_t kHighestCount = 15;

  FlagCounter(uint32_t core, uint32_t id) : core_(core), id_(id) {}

  // `set` completes a signal, which comes after all that `known` holds.
  void Raise(const Stamp& set, const Snapshot& known);
  bool is_raised() const { return !signals_.empty(); }
  // The counter's own core takes the oldest signal, and `pipe` learns what that came after.
  void Lower(CoreOrder& order, Pipe pipe);

  bool was_waited_for() const { return waits_ != 0; }
  void ReportOverflow(Context& context) const;
  void ReportLeftover(Context& context) const;

 private:
  struct Signal {
    Stamp set;
    Snapshot known;
  };

  uint32_t core_;
  uint32_t id_;
  std::deque<Signal> signals_;
  std::optional<Stamp> first_overflow_;
  uint64_t waits_ = 0;
  std::array<std::pair<Pipe, uint32_t>, kHighestCount> latest_waits_{};  // By their number.
};

}  // namespace ksan::shadow
