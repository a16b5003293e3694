// What the instructions that work lane by lane share: operand checks and the order of execution.
#pragma once

#include <array>
#include <cstring>
#include <string_view>

#include "runtime/abi/elementwise.h"
#include "runtime/core/core.h"
#include "runtime/numeric/lane_function.h"
#include "runtime/vector/lanes.h"
#include "runtime/vector/overlap.h"

namespace ksan::runtime {

// An array with one bit for each lane of each repeat.
inline VectorOperand BitOperand(uint64_t address, const VectorLanes& lanes) {
  VectorOperand bits({address, 1, 0}, 1);
  bits.repeat_stride = lanes.per_repeat / 8;
  return bits;
}

// The call's function under the core's modes. Ends the launch if there is none.
LaneFunction FunctionOf(Core& core, const KsanElementwise& call);

void ReportOverlap(Execution& execution, Overlap overlap, std::string_view source_name);

// Reports a forbidden overlap. Returns whether results must wait for the end of their repeat.
inline bool CheckOverlap(Execution& execution, const VectorLanes& lanes,
                         const VectorOperand& result, const VectorOperand& source,
                         std::string_view source_name) {
  const Overlap overlap = FindOverlap(lanes, result, source);
  if (overlap > Overlap::kAllowed) {
    ReportOverlap(execution, overlap, source_name);
  }
  return overlap != Overlap::kNone;
}

inline void CheckResultStride(Execution& execution, const VectorLanes& lanes,
                              const VectorOperand& result) {
  if (result.block_stride == 0 && lanes.repeats != 0 && result.SpansBlocks(lanes.Of(0))) {
    execution.InvalidParameter("dstBlkStride is 0, so the blocks of a repeat overwrite each other");
  }
}

// Calls compute(repeat, lane, count, destination) for each run. If `staged`, a repeat's results
// reach `to` only when all of them are known.
template <typename Compute, typename... Sources>
void ComputeRuns(const VectorLanes& lanes, bool staged, std::byte* to, const VectorOperand& result,
                 Compute compute, const Sources&... sources) {
  if (!staged) {
    const auto in_place = [&](uint64_t repeat, uint64_t lane, uint64_t count) {
      compute(repeat, lane, count, to + result.Offset(repeat, lane));
    };
    ForEachRun(lanes, in_place, result, sources...);
    return;
  }
  alignas(kBlockBytes) std::array<std::byte, kRepeatBits / 8> stage;
  for (uint64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
    const auto fill = [&](uint64_t, uint64_t lane, uint64_t count) {
      compute(repeat, lane, count, &stage[lane * result.lane_bits / 8]);
    };
    const auto flush = [&](uint64_t, uint64_t lane, uint64_t count) {
      std::memcpy(to + result.Offset(repeat, lane), &stage[lane * result.lane_bits / 8],
                  count * result.lane_bits / 8);
    };
    ForEachRun(lanes.Only(repeat), fill, result, sources...);
    ForEachRun(lanes.Only(repeat), flush, result);
  }
}

}  // namespace ksan::runtime
