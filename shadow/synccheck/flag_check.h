// Checks that one core's flags are set and waited for by turns, in program order.
//
// Whether set, wait, set can collide when the setting pipe runs ahead is not documented. Queues
// reuse their flags in that way, so it is accepted.
#pragma once

#include <map>

#include "shadow/context.h"

namespace ksan::shadow {

struct Flag {
  Pipe from;
  Pipe to;
  uint32_t id;

  auto operator<=>(const Flag&) const = default;
};

void ReportUnpairedFlag(Context& context, Flag flag, const Stamp& set);

class FlagCheck {
 public:
  explicit FlagCheck(Context& context) : context_(context) {}

  void Set(Flag flag, const Stamp& by);
  void Wait(Flag flag);
  void ReportInvalidId(const Stamp& by, const std::string& why);

  // If the block was cut short, its sets might yet have been waited for.
  void EndBlock(bool ran_to_end);

 private:
  struct State {
    int64_t surplus = 0;  // Sets less waits.
    Stamp last_set;
  };

  Context& context_;
  std::map<Flag, State> flags_;
};

}  // namespace ksan::shadow
