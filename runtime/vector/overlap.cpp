#include "runtime/vector/overlap.h"

#include "runtime/vector/byte_set.h"

namespace ksan::runtime {
namespace {

using shadow::Range;

template <typename Visit>
void ForEachRangeOf(const VectorLanes& lanes, uint64_t repeat, const VectorOperand& operand,
                    Visit visit) {
  ForEachRun(
      lanes.Only(repeat),
      [&](uint64_t, uint64_t lane, uint64_t count) {
        const shadow::Bits bits = operand.BitsOf(repeat, lane, count);
        visit(Range{bits.first / 8, (bits.first + bits.count + 7) / 8});
      },
      operand);
}

bool IsPartial(const VectorLanes& lanes, uint64_t repeat, const VectorOperand& result,
               const VectorOperand& source) {
  if (result.lane_bits != source.lane_bits || source.block_stride == 0) {
    return false;
  }
  return result.address + result.Offset(repeat, 0) != source.address + source.Offset(repeat, 0) ||
         (result.block_stride != source.block_stride && result.SpansBlocks(lanes.Of(repeat)));
}

// Whether each lane has the same bytes in both operands, and no other lane has them.
bool IsLaneForLane(const VectorLanes& lanes, const VectorOperand& result,
                   const VectorOperand& source) {
  return result.address == source.address && result.lane_bits == source.lane_bits &&
         result.block_stride == source.block_stride && result.block_stride != 0 &&
         (lanes.repeats <= 1 || (result.repeat_stride == source.repeat_stride &&
                                 result.repeat_stride >= Extent(lanes.Only(0), result).size()));
}

Overlap Simulate(const VectorLanes& lanes, const VectorOperand& result,
                 const VectorOperand& source) {
  const Range window =
      Extent(lanes, result).Intersect(Extent(lanes, source)).Intersect(kAddressable);
  Overlap overlap = Overlap::kInterleaved;
  if (window.empty()) {
    return overlap;
  }
  ByteSet written(window);
  const auto reads_written = [&](uint64_t repeat) {
    bool touches = false;
    ForEachRangeOf(lanes, repeat, source, [&](Range range) { touches |= written.Touches(range); });
    return touches;
  };
  for (uint64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
    if (reads_written(repeat)) {
      return Overlap::kCarried;
    }
    ForEachRangeOf(lanes, repeat, result, [&](Range range) { written.Add(range); });
    if (reads_written(repeat)) {
      if (IsPartial(lanes, repeat, result, source)) {
        return Overlap::kPartial;
      }
      overlap = Overlap::kAllowed;
    }
  }
  return overlap;
}

}  // namespace

Overlap FindOverlapOfNeighbours(const VectorLanes& lanes, const VectorOperand& result,
                                const VectorOperand& source) {
  if (!result.IsPacked(lanes) || !source.IsPacked(lanes)) {
    return IsLaneForLane(lanes, result, source) ? Overlap::kNone : Simulate(lanes, result, source);
  }
  if (result.address == source.address && result.lane_bits <= source.lane_bits) {
    return result.lane_bits == source.lane_bits ? Overlap::kNone : Overlap::kAllowed;
  }
  const auto bytes = [&](const VectorOperand& operand) {
    return Range{operand.address, operand.address + operand.FootprintOf(lanes).length};
  };
  if (lanes.is_prefix() && !bytes(result).Overlaps(bytes(source))) {
    return Overlap::kNone;
  }
  return Simulate(lanes, result, source);
}

}  // namespace ksan::runtime
