// The command lines of `ksan profile` and of `msprof op`. docs/profile.md is their manual.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "report/check_options.h"

namespace ksan::cli {

// They differ in their defaults, and in how they lay out their files.
enum class Profiler { kKsan, kOnBoard, kSimulator };

struct ProfileFlags {
  Profiler profiler = Profiler::kKsan;
  std::string output;
  std::vector<std::string> kernel_patterns;  // As fnmatch takes them. None stands for any kernel.
  uint32_t launch_count = 1;
  uint32_t launches_to_skip = 0;
  uint32_t timeout = 0;         // In seconds. 0 leaves it to the environment.
  std::set<uint32_t> core_ids;  // None stands for all.
  std::string soc_version = report::ChipOfEnvironment();
  std::vector<std::string> command;
};

// Throws report::InputError. None after --help or --version.
std::optional<ProfileFlags> ParseProfileFlags(std::vector<std::string> arguments,
                                              Profiler profiler);

}  // namespace ksan::cli
