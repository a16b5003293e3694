// Files and child processes. Failures throw Error.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace ksan::op {

using Command = std::vector<std::string>;

// A path under ksan's own prefix, of which the running program is bin/NAME.
std::filesystem::path Installed(const std::filesystem::path& relative);

// The child's messages go to stderr. `purpose` completes "could not ...".
void RunTool(const Command& command, std::string_view purpose);

// Refuses a file of more GiB than that.
std::string ReadText(const std::filesystem::path& path, uint32_t most_gib = 1);
// Makes the file's folder, and leaves a file that already has the text untouched.
void WriteText(const std::filesystem::path& path, std::string_view text);

}  // namespace ksan::op
