// Choosing and naming the frames of a symbolised stack.
#pragma once

#include <string>
#include <vector>

#include "report/finding.h"

namespace ksan::report {

// Without the internal frames, unless `full` is set or no other frame would be left.
std::vector<const Frame*> VisibleFrames(const Stack& stack, bool full);

// The innermost frame that the user can edit, or the next best. Null for an empty stack.
const Frame* UserFrame(const Stack& stack);

// "file:line:column", or "function (module+0x1234)" without line tables.
std::string Position(const Frame& frame);

}  // namespace ksan::report
