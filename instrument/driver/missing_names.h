// Tells a part of the vendor's toolkit that ksan lacks from a mistake in the program.
#pragma once

#include <string>

namespace ksan::driver {

// Lines to print after clang's diagnostics, one for each such header or name in them.
std::string ExplainMissingNames(const std::string& diagnostics);

}  // namespace ksan::driver
