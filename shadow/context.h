// The state that the checkers share: the process's, and each running core's.
#pragma once

#include "shadow/event.h"
#include "shadow/findings.h"
#include "shadow/order/core_order.h"

namespace ksan::shadow {

struct Context {
  Context(Outlet& outlet, report::CheckOptions chosen)
      : options(std::move(chosen)), findings(outlet, options, tasks) {}

  const report::CheckOptions options;
  TaskOrder tasks;
  Findings findings;
};

struct CoreShadow {
  explicit CoreShadow(uint64_t ub_size, uint64_t register_size)
      : ub(Space::kUb, {0, ub_size}, ub_size),
        registers(Space::kRegister, {0, register_size}, register_size) {}

  // Whether `later`, which this core is running, is known to come after `earlier` of its launch.
  bool IsOrdered(const Stamp& earlier, const Stamp& later) const {
    return (later.is_scalar() && earlier.SharesPipeWith(later)) ||
           order.Knows(order.known(later.pipe), earlier.core, earlier.pipe, earlier.time);
  }

  CoreOrder order;
  Region ub;
  Region registers;
  RangeMap<FindingKey> overflowed;  // Bytes of UB that were accessed from outside their buffer.
};

}  // namespace ksan::shadow
