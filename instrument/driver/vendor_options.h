// The flags of the vendor's compiler.
#pragma once

#include "instrument/driver/options.h"

namespace ksan::driver {

// Returns false for a flag of another kind. Throws for one that is unknown or not modelled.
bool ParseVendorOption(const std::string& argument, Options& options);

}  // namespace ksan::driver
