// What each element-wise operation computes.
#pragma once

#include "runtime/abi/elementwise.h"
#include "runtime/numeric/loop.h"

namespace ksan::runtime {

// The loop for sources of `type`, which is float or an integer; null if there is none. Results
// have that type too, but a comparison gives bytes of 0 or 1 and dequantisation gives floats.
Loop FindArithmetic(KsanLaneOp op, KsanType type, bool has_scalar);

// For halves that have been widened to float. The chip rounds the product before it adds.
Loop HalfAxpy();

}  // namespace ksan::runtime
