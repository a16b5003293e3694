// Loops that convert between element types. Each function gives null if it has no such loop.
#pragma once

#include "runtime/abi/common.h"
#include "runtime/numeric/loop.h"

namespace ksan::runtime {

// From the types of up to 16 bits, all of which float holds exactly.
Loop FindToFloat(KsanType from);

// To 16-bit floats by `rounding`, and to integers by rounding to nearest even.
Loop FindFromFloat(KsanType to, Rounding rounding, bool saturate_integers);

// From floats to floats with no fraction.
Loop FindRoundToIntegral(Rounding rounding);

// From floats to the finite range of a 16-bit float. A NaN gives 0.
Loop FindClamp(KsanType to);

// From int32_t and int64_t, which must not go by way of float.
Loop FindFromWideInteger(KsanType to, KsanType from, Rounding rounding, bool saturate_integers);

}  // namespace ksan::runtime
