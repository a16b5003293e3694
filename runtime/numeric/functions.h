// The functions of the high-level calls, on float.
#pragma once

#include "runtime/abi/elementwise.h"
#include "runtime/numeric/loop.h"

namespace ksan::runtime {

// Null if `op` is none of them.
Loop FindFunction(KsanLaneOp op, bool has_scalar);

}  // namespace ksan::runtime
