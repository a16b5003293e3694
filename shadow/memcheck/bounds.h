// Checks each operand against the memory and the buffer that it came from.
#pragma once

#include "shadow/context.h"

namespace ksan::shadow {

// False for nearly every operand, which then needs no closer look.
inline bool MayBreakBounds(const Operand& operand) {
  return !operand.is_legal() || operand.is_released || !operand.region->partition.empty() ||
         !IsAligned(operand.footprint.address, operand.alignment) ||
         operand.hull.end > operand.region->bytes.begin + operand.region->requested ||
         (operand.buffer != nullptr && !operand.buffer->bytes.Contains(operand.hull));
}

void CheckBounds(Context& context, const Event& event, const Operand& operand);

// Where a GM allocation was made and freed.
void DescribeAllocation(const Findings& findings, const Region& region, report::Finding& finding);

}  // namespace ksan::shadow
