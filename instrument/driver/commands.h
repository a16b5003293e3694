// The command lines of clang and the linker.
#pragma once

#include <filesystem>

#include "instrument/driver/options.h"

namespace ksan::driver {

enum class Pass { kHost, kVector, kCube };

// Each lacks its goal and its output. The device passes share `plan_file`, which may be empty.
Arguments AscendCommand(const Options& options, Pass pass, const Input& source,
                        const std::filesystem::path& plan_file);
Arguments HostSourceCommand(const Options& options, const Input& source);

Arguments JoinCommand(const Arguments& objects, const std::string& output);
Arguments LinkCommand(const Options& options, const Arguments& inputs, const std::string& output);
Arguments ArchiveCommand(const Arguments& objects, const std::string& output);

inline void Append(Arguments& command, const Arguments& more) {
  command.insert(command.end(), more.begin(), more.end());
}

}  // namespace ksan::driver
