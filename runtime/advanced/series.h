// Checks a plan, and runs it on a core.
#pragma once

#include "runtime/advanced/plan.h"
#include "shadow/footprint.h"

namespace ksan::runtime {

class Core;
class Execution;

namespace advanced {

void Issue(Core& core, Plan plan);

// Overwrites bytes of UB with values that are not specified.
void Spoil(Execution& execution, const shadow::Footprint& footprint);

shadow::Footprint FootprintOf(const Matrix& matrix);

// Adds the faults that any call can have in its operands and its scratch, and leaves in the plan
// what is safe to run. `is_free_space` says that the scratch is what the TPipe has left.
void CheckOperands(Plan& plan, bool is_free_space);

}  // namespace advanced
}  // namespace ksan::runtime
