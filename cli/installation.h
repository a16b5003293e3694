// The files that are installed with `ksan`, and running other programs in its place.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace ksan::cli {

// What `ksan op` runs, under Prefix().
inline constexpr const char* kOpProgram = "bin/ksan-op";

// The folder that holds bin/ksan, in a build tree or an installation.
std::filesystem::path Prefix();

// Replaces this process. Throws report::InputError.
[[noreturn]] void Execute(std::vector<std::string> command);

}  // namespace ksan::cli
