#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace ksan::shadow {

// GM is shared by all cores; each core has its own of the others. kRegister holds the results
// that instructions leave in registers, so that definedness passes through them.
enum class Space : uint8_t { kGm, kUb, kL1, kL0A, kL0B, kL0C, kBt, kFb, kRegister };
inline constexpr size_t kSpaceCount = 9;

constexpr size_t Index(Space space) { return static_cast<size_t>(space); }

inline std::string_view Name(Space space) {
  constexpr std::array<std::string_view, kSpaceCount> kNames = {"GM",  "UB", "L1", "L0A",    "L0B",
                                                                "L0C", "BT", "FB", "PRIVATE"};
  return kNames[Index(space)];
}

}  // namespace ksan::shadow
