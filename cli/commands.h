// The commands of `ksan`. Each returns the exit status, and throws for bad usage.
#pragma once

#include <string>
#include <vector>

#include "cli/flags.h"

namespace ksan::cli {

struct Service;

// ksan [FLAG...] [--] PROGRAM [ARGUMENT...]
int RunCommand(const std::vector<std::string>& arguments);

// Carries that out for flags that are parsed already.
int Check(RunFlags flags);

// Runs the command and serves its processes. Returns its status.
int Supervise(const std::vector<std::string>& command, const Service& service);

// ksan profile [FLAG...] [--] PROGRAM [ARGUMENT...]
int ProfileCommand(const std::vector<std::string>& arguments);

// msprof op [simulator] [FLAG...] PROGRAM [ARGUMENT...]
int MsprofCommand(const std::vector<std::string>& arguments);

// ksan debug [FLAG...] [--] PROGRAM [ARGUMENT...]
int DebugCommand(const std::vector<std::string>& arguments, const std::string& prompt);

// ksan serve [FLAG...]
int ServeCommand(const std::vector<std::string>& arguments);

// ksan env --dir DIR
int EnvCommand(const std::vector<std::string>& arguments);

// ksan report [FLAG...] REPORT.json...
int ReportCommand(const std::vector<std::string>& arguments);

}  // namespace ksan::cli
