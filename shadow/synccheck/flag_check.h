// Checks that one core's flags are set and waited for by turns, in program order.
//
// Whether set, wait, set can collide when the setting pipe runs ahead is not documented. Queues
// reuse their flags in that way, so it is accepted.
#pragma once

#include <array>

#include "shadow/context.h"

namespace ksan::shadow {

struct alignas(8) Flag {
  static constexpr uint32_t kIds = 8;
  static constexpr size_t kCount = kPipeCount * kPipeCount * kIds;

  // For an id that the hardware has.
  size_t index() const { return (Index(from) * kPipeCount + Index(to)) * kIds + id; }

  Pipe from;
  Pipe to;
  uint32_t id;

  auto operator<=>(const Flag&) const = default;
};

void ReportUnpairedFlag(Context& context, Flag flag, const Stamp& set);

class FlagCheck {
 public:
  explicit FlagCheck(Context& context) : context_(context) {}

  void Set(Flag flag, const Stamp& by) {
    State& state = flags_[flag.index()];
    if (state.surplus++ > 0) [[unlikely]] {
      ReportRedundant(flag, by, state.last_set);
    }
    state.last_set = by;
    unsettled_ += state.surplus == 1 ? 1 : state.surplus == 0 ? -1 : 0;
  }
  void Wait(Flag flag) {
    const int64_t surplus = --flags_[flag.index()].surplus;
    unsettled_ += surplus == -1 ? 1 : surplus == 0 ? -1 : 0;
  }
  void ReportInvalidId(const Stamp& by, const std::string& why);

  // If the block was cut short, its sets might yet have been waited for.
  void EndBlock(bool ran_to_end);

 private:
  struct State {
    int64_t surplus = 0;  // Sets less waits.
    Stamp last_set;
  };

  void ReportRedundant(Flag flag, const Stamp& by, const Stamp& earlier);

  Context& context_;
  std::array<State, Flag::kCount> flags_;
  int32_t unsettled_ = 0;  // Flags with a surplus other than 0.
};

}  // namespace ksan::shadow
