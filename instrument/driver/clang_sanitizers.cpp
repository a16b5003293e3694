#include "instrument/driver/clang_sanitizers.h"

#include <algorithm>
#include <string>

#include "instrument/driver/commands.h"

namespace ksan::driver {
namespace {

struct Check {
  std::string name;
  Arguments groups;
};

// The others judge pointers by the host's rules, or repeat a check of ksan's own.
const Check kChecks[] = {{"address", {"all"}},
                         {"array-bounds", {"all", "undefined", "bounds"}},
                         {"shift-exponent", {"all", "undefined", "integer", "shift"}},
                         {"signed-integer-overflow", {"all", "undefined", "integer"}}};

bool Names(const std::string& list, const Check& check) {
  const auto is_listed = [words = "," + list + ","](const std::string& word) {
    return words.find("," + word + ",") != std::string::npos;
  };
  return is_listed(check.name) || std::ranges::any_of(check.groups, is_listed);
}

bool IsAskedFor(const Arguments& flags, const Check& check) {
  bool is_on = false;
  for (const std::string& flag : flags) {
    if ((flag.starts_with("-fsanitize=") || flag.starts_with("-fno-sanitize=")) &&
        Names(flag.substr(flag.find('=') + 1), check)) {
      is_on = flag.starts_with("-fsanitize=");
    }
  }
  return is_on;
}

}  // namespace

Arguments DeviceSanitizerFlags(const Options& options) {
  Arguments given = options.common_flags;
  Append(given, options.device_flags);
  Arguments flags = {"-fno-sanitize=all"};
  for (const Check& check : kChecks) {
    if (IsAskedFor(given, check)) {
      flags.push_back("-fsanitize=" + check.name);
    }
  }
  if (flags.size() == 1) {
    return flags;
  }
  // A kernel's variables must lie on its core's stack.
  flags.emplace_back("-fsanitize-address-use-after-return=never");
  // A launch that went on after a report would be called clean.
  if (std::ranges::none_of(given,
                           [](auto& flag) { return flag.starts_with("-fsanitize-recover"); })) {
    flags.emplace_back("-fno-sanitize-recover=all");
  }
  return flags;
}

}  // namespace ksan::driver
