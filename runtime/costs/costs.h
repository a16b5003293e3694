// How long an instruction is estimated to take.
#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/costs/computation.h"
#include "runtime/costs/table.h"
#include "shadow/space.h"

namespace ksan::runtime {

struct Cost {
  uint64_t cycles = 0;  // For so long it keeps its pipe busy.
  // After that the pipe goes on, but a flag or a barrier waits so much longer for the result.
  uint32_t latency = 0;
  bool is_assumed = false;  // No figure is published for it.
};

struct Move {
  std::string_view name;  // Of the intrinsic.
  shadow::Space from{};   // For a fill, the same as `to`.
  shadow::Space to{};
  uint64_t bytes_read = 0;
  uint64_t bytes_written = 0;
};

// One core's view, with all of GM in the L2 cache; see SharedGmCycles for the rest. Whatever is not
// in the table gets an assumed cost.
class Costs {
 public:
  explicit Costs(uint32_t arch) : table_(costs::TableOf(arch)) {}

  double megahertz() const { return table_.megahertz; }

  Cost OfMove(const Move& move) const;
  // `name` is that of the intrinsic, or of the advanced API's call.
  Cost OfComputation(std::string_view name, const Computation& computation) const;
  // What the scalar unit spends to hand any instruction, flag or barrier to its pipe.
  Cost OfIssue() const { return CostOf(table_.issue); }
  // A set, a wait or a barrier, once it has nothing to wait for.
  Cost OfSync() const { return CostOf(table_.sync); }
  // Its latency is the way from the set to the other core.
  Cost OfCrossCoreSync() const { return CostOf(table_.cross_core_sync); }
  Cost OfScalarAccess(shadow::Space space) const {
    return CostOf(space == shadow::Space::kGm ? table_.scalar_in_gm : table_.scalar_on_chip);
  }

  // All cores' reads and writes share the bandwidths of the L2 cache and of the memory behind it.
  // Moving `bytes` in all, of which `missed_bytes` are not in the cache, takes at least this long.
  double SharedGmCycles(double bytes, double missed_bytes) const;

 private:
  static Cost CostOf(const costs::FixedCost& fixed) {
    return {fixed.cycles, fixed.latency, fixed.source == costs::Source::kAssumed};
  }

  Cost OfProduct(const Computation& product) const;
  Cost OfVector(std::string_view name, const Computation& computation) const;
  Cost OfSeries(std::string_view name, const Computation& series) const;

  const costs::Table& table_;
};

}  // namespace ksan::runtime
