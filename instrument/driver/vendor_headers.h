// The user's own headers, which --vendor-headers names: where they lie, and what they lack.
#pragma once

#include <filesystem>

#include "instrument/driver/options.h"

namespace ksan::driver {

// Adds to `folders` each source tree of pto-isa that `flags` put on the include path. Those headers
// would hide the bundled ones, and compile only as the vendor's.
void AdoptTileFolders(Arguments& flags, Arguments& folders);

// Throws if a folder holds none. May write into the user's cache folder.
VendorHeaders FindVendorHeaders(const Arguments& folders, const std::string& tiling_library);

// The structs that kernels receive, from the host's definitions of them under `folder`.
std::string KernelTilingHeader(const std::filesystem::path& folder);

}  // namespace ksan::driver
