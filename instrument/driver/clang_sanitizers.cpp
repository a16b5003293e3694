#include "instrument/driver/clang_sanitizers.h"

#include <algorithm>
#include <string_view>

#include "instrument/driver/commands.h"

namespace ksan::driver {
namespace {

struct Check {
  std::string_view name;
  std::string_view groups;
};

// The others judge pointers by the host's rules, or repeat a check of ksan's own.
constexpr Check kChecks[] = {{"address", "all"},
                             {"array-bounds", "all,undefined,bounds"},
                             {"shift-exponent", "all,undefined,integer,shift"},
                             {"signed-integer-overflow", "all,undefined,integer"}};

bool Lists(std::string_view list, std::string_view word) {
  return ("," + std::string(list) + ",").find("," + std::string(word) + ",") != std::string::npos;
}

bool Names(std::string_view list, const Check& check) {
  for (size_t start = 0; start < list.size();) {
    const std::string_view word = list.substr(start, list.find(',', start) - start);
    if (word == check.name || Lists(check.groups, word)) {
      return true;
    }
    start += word.size() + 1;
  }
  return false;
}

bool IsAskedFor(const Arguments& flags, const Check& check) {
  bool is_on = false;
  for (const std::string& flag : flags) {
    if ((flag.starts_with("-fsanitize=") || flag.starts_with("-fno-sanitize=")) &&
        Names(std::string_view(flag).substr(flag.find('=') + 1), check)) {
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
      flags.push_back("-fsanitize=" + std::string(check.name));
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
