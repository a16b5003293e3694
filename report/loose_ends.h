// What would go unchecked if a process ended now without its exit handlers, as it does by _exit,
// by exec or by a signal. The process says so whenever that changes, since afterwards it cannot.
#pragma once

#include <optional>

#include "report/message.h"

namespace ksan::report {

struct LooseEnds {
  bool has_held_work = false;    // That a schedule has yet to run.
  bool has_live_memory = false;  // That is to be checked at exit, for leaks or for its use.

  bool operator==(const LooseEnds&) const = default;

  // They travel as totals under a key that no finding has, which an older `ksan` passes over.
  Repeated ToMessage() const {
    return {.key = 0, .count = (has_held_work ? 1U : 0U) | (has_live_memory ? 2U : 0U)};
  }
  static std::optional<LooseEnds> Of(const Repeated& message) {
    return message.key == 0
               ? std::optional(LooseEnds{(message.count & 1) != 0, (message.count & 2) != 0})
               : std::nullopt;
  }
};

}  // namespace ksan::report
