#include "shadow/shadow.h"

#include <cstring>

#include "shadow/memcheck/allocations.h"
#include "shadow/memcheck/bounds.h"
#include "shadow/memcheck/count_check.h"
#include "shadow/tiles/tile_values.h"

namespace ksan::shadow {

void Shadow::Check(const Event& event, InitCheck& definedness) {
  // memcheck needs the history of GM's writes, and of reads only as polls.
  bool needs_history = tools().racecheck;
  for (const Operand& operand : event.operands) {
    if (!operand.is_plainly_inside && MayBreakBounds(operand) && !operand.hull.empty()) {
      CheckBounds(context_, event, operand);
    }
    if (operand.space == Space::kGm && operand.region != nullptr) {
      needs_history |= tools().memcheck && (operand.mode != Mode::kRead || checks_unused() ||
                                            operand.region->signalled_in == event.stamp.task);
    }
  }
  if (event.core != nullptr && event.core->tile_values != nullptr) {
    event.core->tile_values->Check(context_, event);
  }
  if (event.core != nullptr && event.core->counts != nullptr) {
    event.core->counts->Check(event);
  }
  if (checks_unused() && (event.core == nullptr || event.core->backlog == nullptr)) {
    for (const Operand& operand : event.operands) {
      MarkUsed(operand);
    }
  }
  if (needs_history) {
    races_.Check(event);
  }
  if (tools().initcheck) {
    definedness.Check(event);
  }
}

void Shadow::MarkUsed(const Operand& operand) const {
  if (operand.region != nullptr && !operand.region->unused.empty()) {
    operand.footprint.ForEachRange([&](Range range) { operand.region->unused.Erase(range); });
  }
}

void Shadow::Release(const Backlog::HeldWrite& write, const std::byte* value) {
  if (write.is_whole && (tools().racecheck || tools().memcheck)) {
    races_.polling().SaveOldValue(write.stamp, write.bytes, write.memory);
  }
  std::memcpy(write.memory, value, write.bytes.size());
}

void Shadow::CatchUp(const Backlog& backlog) {
  for (const Range workspace : backlog.exempted()) {
    races_.Exempt(workspace);
  }
  const std::byte* value = backlog.held_values();
  size_t whole_writes =
      std::ranges::count(backlog.held_writes(), true, &Backlog::HeldWrite::is_whole);
  for (Backlog::HeldWrite write : backlog.held_writes()) {
    // The others' old values would be pushed out at once.
    write.is_whole = write.is_whole && --whole_writes < Polling::kSavedWrites;
    Release(write, value);
    value += write.bytes.size();
  }
  const Range* ranges = backlog.ranges().data();
  Operand operand;
  for (const Backlog::Access& access : backlog.accesses()) {
    operand.footprint =
        access.ranges != 0 ? Footprint::Scattered(access.address, {ranges, access.ranges})
                           : Footprint{access.address, access.length, access.bursts, access.stride};
    ranges += access.ranges;
    operand.hull = operand.footprint.Hull();
    operand.mode = access.mode;
    operand.region = access.region;
    MarkUsed(operand);
    CoreOrder& order = access.core->order;
    const Clock present = order.Rewind(access.stamp.pipe, access.known);
    races_.CheckLate({access.stamp, access.core, {&operand, 1}, access.may_overtake}, operand);
    order.Rewind(access.stamp.pipe, present);
  }
  for (const Backlog::Use& use : backlog.uses()) {
    definedness_.Adopt(use);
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
  core.backlog = nullptr;
  core.tile_values.reset();
  if (const std::optional<Region>& ub = core.memories[Index(Space::kUb)];
      ub && tools().memcheck && options().check_counts) {
    core.counts = std::make_shared<CountCheck>(findings(), *ub);
  }
  for (std::optional<Region>& memory : core.memories) {
    if (!memory) {
      continue;
    }
    core.streaks[Index(memory->space)].End(memory->history);
    core.overflowed[Index(memory->space)].Clear();
    if (tools().racecheck) {
      memory->history.Clear();
    }
    if (tools().initcheck) {
      InitCheck::Undefine(*memory);
    }
  }
}

void Shadow::CheckLastValues(const CoreShadow& core) {
  if (core.counts != nullptr) {
    core.counts->EndBlock();
  }
}

void Shadow::EndLaunch() {
  races_.EndLaunch();
  definedness_.EndLaunch();
  context_.findings.EndLaunch();
}

}  // namespace ksan::shadow
