// Which of clang's own sanitizers apply to kernels.
#pragma once

#include "instrument/driver/options.h"

namespace ksan::driver {

// To follow the user's flags in a device pass. They keep what was asked for and makes sense there.
Arguments DeviceSanitizerFlags(const Options& options);

}  // namespace ksan::driver
