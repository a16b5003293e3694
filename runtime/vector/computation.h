// What vector instructions tell the profile of their work.
#pragma once

#include "runtime/costs/computation.h"
#include "runtime/vector/lanes.h"

namespace ksan::runtime {

inline Computation ComputationOf(KsanType type, const VectorLanes& lanes) {
  return {type, type, lanes.count(), lanes.repeats};
}

inline Computation ComputationOf(const KsanElementwise& call, const VectorLanes& lanes) {
  return {KsanType(call.source_type), KsanType(call.result_type), lanes.count(), lanes.repeats,
          KsanLaneOp(call.op),        call.source_count};
}

// For instructions that move elements without looking at them.
inline Computation Rearrangement(uint32_t lane_bytes, uint64_t elements, uint64_t repeats) {
  const KsanType type = lane_bytes == 1 ? KSAN_U8 : lane_bytes == 2 ? KSAN_U16 : KSAN_U32;
  return {type, type, elements, repeats};
}

}  // namespace ksan::runtime
