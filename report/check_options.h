// What `ksan` asks of the runtime in each checked process.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>

namespace ksan::report {

struct Tools {
  bool memcheck = false;
  bool racecheck = false;
  bool initcheck = false;
  bool synccheck = false;

  bool any() const { return memcheck || racecheck || initcheck || synccheck; }
};

struct ToolName {
  const char* name;
  bool Tools::* flag;
};

// In the order in which reports list them.
inline constexpr ToolName kToolNames[] = {{"memcheck", &Tools::memcheck},
                                          {"racecheck", &Tools::racecheck},
                                          {"initcheck", &Tools::initcheck},
                                          {"synccheck", &Tools::synccheck}};

inline constexpr const char* kDefaultChip = "Ascend910B2";

// The environment can name the chip, also for a program that runs without `ksan`.
inline std::string ChipOfEnvironment() {
  const char* name = std::getenv("KSAN_SOC_VERSION");
  return name != nullptr && *name != '\0' ? name : kDefaultChip;
}

struct CheckOptions {
  Tools tools;
  bool strict = false;
  bool check_leaks = false;
  bool check_unused_memory = false;
  bool check_dcci = true;
  std::optional<uint32_t> block_id;  // Report on this block alone.
  std::string kernel_name;           // Check only the kernels whose symbol holds this.
  std::string soc_version = ChipOfEnvironment();
};

}  // namespace ksan::report
