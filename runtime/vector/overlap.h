// The rule for a result that shares memory with a source. Within a repeat the two coincide or lie
// apart, and no repeat reads what an earlier one wrote.
#pragma once

#include <cstdint>

#include "runtime/vector/lanes.h"
#include "shadow/footprint.h"

namespace ksan::runtime {

enum class Overlap : uint8_t {
  kNone,         // Apart, or each lane replaces its own source.
  kInterleaved,  // Neighbours, yet no byte is read once it has been written.
  kAllowed,      // In place, from a broadcast or from another width.
  kPartial,
  kCarried
};

// From the operand's address to an end that no enabled lane passes. Needs at least one repeat.
inline shadow::Range Extent(const VectorLanes& lanes, const VectorOperand& operand) {
  const uint64_t last_bit = operand.BitOffset(lanes.repeats - 1, lanes.per_repeat - 1);
  return {operand.address, operand.address + (last_bit + operand.lane_bits + 7) / 8};
}

Overlap FindOverlapOfNeighbours(const VectorLanes& lanes, const VectorOperand& result,
                                const VectorOperand& source);

inline Overlap FindOverlap(const VectorLanes& lanes, const VectorOperand& result,
                           const VectorOperand& source) {
  if (lanes.repeats == 0 || !Extent(lanes, result).Overlaps(Extent(lanes, source))) {
    return Overlap::kNone;
  }
  return FindOverlapOfNeighbours(lanes, result, source);
}

}  // namespace ksan::runtime
