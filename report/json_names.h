// What the JSON writer and reader must agree on.
#pragma once

#include <array>
#include <string_view>

namespace ksan::report {

inline constexpr std::string_view kJsonFormatName = "ksan-report";

// Each in the order of its enumeration.
inline constexpr std::array<std::string_view, 3> kLevelNames{"warning", "error", "unsupported"};
inline constexpr std::array<std::string_view, 3> kDirectionNames{"none", "read", "write"};
inline constexpr std::array<std::string_view, 2> kCoreNames{"aiv", "aic"};
inline constexpr std::array<std::string_view, 6> kStepKindNames{"work",    "set",          "wait",
                                                                "barrier", "full-barrier", "gap"};
inline constexpr std::array<std::string_view, 4> kAreaKindNames{"owner", "other", "padding",
                                                                "freed"};

// By Policy::fail_on_warning.
inline constexpr std::array<std::string_view, 2> kFailOnNames{"error", "warning"};

}  // namespace ksan::report
