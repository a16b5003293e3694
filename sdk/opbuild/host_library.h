// An operator's host code as a shared library in this process.
#pragma once

#include "ksan/operator/registry.h"
#include "sdk/opbuild/tools.h"

namespace ksan::op {

// `arguments` holds the sources and any flags. Functions that they call and nobody defines are an
// error only once they are called.
void BuildHostLibrary(const Command& arguments, const std::filesystem::path& library);

// The library stays loaded.
const Registry& LoadHostLibrary(const std::filesystem::path& library);

// Loads a library and finds a symbol in it; null if it has none.
void* LoadSymbol(const std::filesystem::path& library, const char* symbol);

}  // namespace ksan::op
