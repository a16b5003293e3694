// Checks a GM operand that is inside its allocation against the narrower bounds that it has there.
#pragma once

#include "shadow/context.h"

namespace ksan::shadow {

void CheckInnerBounds(Context& context, const Event& event, const Operand& operand);

}  // namespace ksan::shadow
