// The commands of `ksan`. Each returns the exit status, and throws for bad usage.
#pragma once

#include <string>
#include <vector>

namespace ksan::cli {

// ksan [FLAG...] [--] PROGRAM [ARGUMENT...]
int RunCommand(const std::vector<std::string>& arguments);

// ksan env --dir DIR
int EnvCommand(const std::vector<std::string>& arguments);

// ksan report [FLAG...] REPORT.json...
int ReportCommand(const std::vector<std::string>& arguments);

}  // namespace ksan::cli
