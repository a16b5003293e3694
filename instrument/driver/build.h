// Runs the passes over each source, and the link.
#pragma once

#include "instrument/driver/options.h"

namespace ksan::driver {

// Whether it succeeded; the tools have said why not. Throws for what they could not say.
bool Build(const Options& options);

}  // namespace ksan::driver
