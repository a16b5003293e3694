// The state that the checkers share: the process's, and each running core's.
#pragma once

#include <memory>
#include <optional>

#include "shadow/backlog.h"
#include "shadow/event.h"
#include "shadow/findings.h"
#include "shadow/order/core_order.h"
#include "shadow/scalar_streak.h"

namespace ksan::shadow {

struct Context {
  Context(Outlet& outlet, report::CheckOptions chosen)
      : options(std::move(chosen)), findings(outlet, options, tasks) {}

  const report::CheckOptions options;
  TaskOrder tasks;
  alignas(kCacheLine) Findings findings;
};

class CountCheck;
class TileValues;

struct CoreShadow {
  // By Space; 0 for a memory that the core lacks.
  explicit CoreShadow(const std::array<uint64_t, kSpaceCount>& sizes) {
    for (size_t space = 0; space < kSpaceCount; ++space) {
      if (const uint64_t size = sizes[space]) {
        memories[space].emplace(static_cast<Space>(space), Range{0, size}, size);
      }
    }
  }

  // Whether `later`, which this core is running, is known to come after `earlier` of its launch.
  bool IsOrdered(const Stamp& earlier, const Stamp& later) const {
    return ((later.is_scalar() || earlier.stays_ahead) && earlier.SharesPipeWith(later)) ||
           order.Knows(order.known(later.pipe), earlier.core, earlier.pipe, earlier.time);
  }

  CoreOrder order;
  Backlog* backlog = nullptr;  // While its block runs ahead of its turn.
  Overlaps overlaps;
  std::array<std::optional<Region>, kSpaceCount> memories;
  std::array<ScalarStreak, kSpaceCount> streaks;
  // On-chip bytes that were accessed from outside their buffer.
  std::array<RangeMap<FindingKey>, kSpaceCount> overflowed;
  std::shared_ptr<TileValues> tile_values;  // Null until the block uses a tile.
  std::shared_ptr<CountCheck> counts;       // Null unless they are checked.
};

}  // namespace ksan::shadow
