// What the instructions share whose result lanes do not line up with their source lanes.
#pragma once

#include <span>

#include "runtime/core/core.h"
#include "runtime/vector/byte_set.h"
#include "runtime/vector/lanes.h"

namespace ksan::runtime {

// The same bytes as `pieces`, in as few ranges as can be. No piece may start below `address`.
// The result may refer to `pieces`, which it overwrites.
shadow::Footprint Joined(uint64_t address, std::span<shadow::Range> pieces);

// For the calls that cannot work in place at all.
void CheckApart(Execution& execution, const shadow::Footprint& result,
                const shadow::Footprint& source);

void ReportCarried(Execution& execution, uint64_t repeat);

// Reports the first repeat that reads what an earlier one wrote. reads(repeat, visit) and
// writes(repeat, visit) call visit(Range) for a repeat's bytes.
template <typename Reads, typename Writes>
void CheckCarried(Execution& execution, uint64_t repeats, const shadow::Footprint& result,
                  const shadow::Footprint& source, Writes writes, Reads reads) {
  if (repeats <= 1) {
    return;
  }
  const shadow::Range window = result.Hull().Intersect(source.Hull()).Intersect(kAddressable);
  if (window.empty()) {
    return;
  }
  ByteSet written(window);
  for (uint64_t repeat = 1; repeat < repeats; ++repeat) {
    writes(repeat - 1, [&](shadow::Range range) { written.Add(range); });
    bool touches = false;
    reads(repeat, [&](shadow::Range range) { touches |= written.Touches(range); });
    if (touches) {
      ReportCarried(execution, repeat);
      return;
    }
  }
}

// An operand whose repeats have any number of lanes, as in the counter mode of Copy and GatherMask.
struct Rows {
  VectorOperand operand;
  uint64_t lanes;
  uint64_t repeats;

  // Abandons an instruction that is absurdly long.
  shadow::Footprint FootprintOf(Execution& execution) const;

  // Calls visit(lane, count) for the runs of a repeat that lie within one block.
  template <typename Visit>
  void ForEachBlock(Visit visit) const {
    const uint64_t step = kBlockBits / operand.lane_bits;
    for (uint64_t lane = 0; lane < lanes; lane += step) {
      visit(lane, std::min(step, lanes - lane));
    }
  }

  template <typename Visit>
  void ForEachRange(uint64_t repeat, Visit visit) const {
    ForEachBlock([&](uint64_t lane, uint64_t count) {
      const uint64_t begin = operand.address + operand.Offset(repeat, lane);
      visit(shadow::Range{begin, begin + count * operand.lane_bits / 8});
    });
  }
};

// The scalar unit's read of a register that a vector instruction sets.
uint64_t ReadResultRegister(uint64_t offset);

inline std::byte* WriteResultRegister(Execution& execution, uint64_t offset) {
  return execution.Write(shadow::Space::kRegister,
                         shadow::Footprint::Dense(offset, sizeof(uint64_t)), 1);
}

}  // namespace ksan::runtime
