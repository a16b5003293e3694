// A tiling library sizes the buffers of its own headers, and of no others.
#pragma once

#include "instrument/driver/options.h"

namespace ksan::driver {

// Removes the program and throws, if it joins one set of headers to the other's tiling library.
void RefuseMixedTiling(const Options& options, const std::string& program);

}  // namespace ksan::driver
