// How long a launch may take. `ksan --timeout` passes it on in the environment.
#pragma once

#include "report/check_options.h"

namespace ksan::report {

inline constexpr const char* kTimeoutVariable = "KSAN_TIMEOUT";
inline constexpr uint32_t kLongestTimeout = 1'000'000;
inline constexpr const char* kBadTimeoutVariable =
    "KSAN_TIMEOUT must be a number of seconds from 1 to 1000000";

// In seconds. 0 for no limit, and none if the variable is malformed.
inline std::optional<uint32_t> TimeoutOfEnvironment() {
  return NumberOfEnvironment(kTimeoutVariable, kLongestTimeout);
}

}  // namespace ksan::report
