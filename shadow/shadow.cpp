#include "shadow/shadow.h"

#include "shadow/memcheck/allocations.h"
#include "shadow/memcheck/bounds.h"
#include "shadow/tiles/tile_values.h"

namespace ksan::shadow {

void Shadow::Check(const Event& event) {
  bool touches_gm = false;
  for (const Operand& operand : event.operands) {
    if (MayBreakBounds(operand) && !operand.hull.empty()) {
      CheckBounds(context_, event, operand);
    }
    if (operand.space == Space::kGm && operand.region != nullptr) {
      touches_gm = true;
      if (!operand.region->unused.empty()) {
        operand.footprint.ForEachRange([&](Range range) { operand.region->unused.Erase(range); });
      }
    }
  }
  if (event.core != nullptr && event.core->tile_values != nullptr) {
    event.core->tile_values->Check(context_, event);
  }
  if (tools().racecheck || (tools().memcheck && touches_gm)) {
    races_.Check(event);
  }
  if (tools().initcheck) {
    definedness_.Check(event);
  }
}

void Shadow::Allocated(Region& region) {
  if (region.is_shared_with_host) {
    return;
  }
  if (tools().initcheck) {
    InitCheck::Undefine(region);
  }
  if (checks_unused()) {
    region.unused.Assign({region.bytes.begin, region.bytes.begin + region.requested}, {});
  }
}

void Shadow::Freed(Region& region, const Stamp& by) {
  if (tools().racecheck) {
    // The memory may be handed out again at once, which is as bad as a write.
    const Operand whole{.footprint = Footprint::Dense(region.bytes.begin, region.bytes.size()),
                        .hull = region.bytes,
                        .mode = Mode::kWrite,
                        .region = &region};
    races_.Check({.stamp = by, .operands = {&whole, 1}});
  }
  ReportUnused(context_, region);
  region.is_freed = true;
  region.freed = by;
  region.history = History(region.bytes, true);
  region.undefined_bits.Clear();
  region.unused.Clear();
}

void Shadow::StillAllocatedAtExit(const Region& region) {
  ReportUnused(context_, region);
  if (tools().memcheck && options().check_leaks && !region.is_shared_with_host) {
    ReportLeak(context_, region);
  }
}

void Shadow::BeginBlock(CoreShadow& core, uint32_t index) {
  core.order.Reset(index);
  core.tile_values.reset();
  for (std::optional<Region>& memory : core.memories) {
    if (!memory) {
      continue;
    }
    core.overflowed[Index(memory->space)].Clear();
    if (tools().racecheck) {
      memory->history.Clear();
    }
    if (tools().initcheck) {
      InitCheck::Undefine(*memory);
    }
  }
}

void Shadow::EndLaunch() {
  races_.EndLaunch();
  definedness_.EndLaunch();
  context_.findings.EndLaunch();
}

}  // namespace ksan::shadow
