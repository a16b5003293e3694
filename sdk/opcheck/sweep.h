// Repeats a call over awkward shapes around the given ones.
#pragma once

#include "sdk/opcheck/project.h"

namespace ksan::opcheck {

// Lists each shape's verdict, then prints the report of the smallest failing call, or else of the
// given one. Returns that call's exit status.
int Sweep(const Project& project, const Request& request);

}  // namespace ksan::opcheck
