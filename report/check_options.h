// What `ksan` asks of the runtime in each checked process.
#pragma once

#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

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

inline constexpr uint32_t kMostJobs = 1024;
inline constexpr const char* kBadJobsVariable = "KSAN_JOBS must be a number from 1 to 1024";

inline constexpr uint32_t kLastSeed = INT32_MAX;
inline constexpr const char* kBadScheduleVariable =
    "KSAN_SCHEDULE must be a number from 1 to 2147483647";

// 0 if the variable is not set, and none if it holds anything but a number from 1 to `most`.
inline std::optional<uint32_t> NumberOfEnvironment(const char* variable, uint32_t most) {
  const char* value = std::getenv(variable);
  const std::string_view text = value != nullptr ? value : "";
  uint32_t number = 0;
  const char* end = std::from_chars(text.begin(), text.end(), number).ptr;
  return text.empty() || (end == text.end() && number >= 1 && number <= most)
             ? std::optional(number)
             : std::nullopt;
}

inline std::optional<uint32_t> JobsOfEnvironment() {
  return NumberOfEnvironment("KSAN_JOBS", kMostJobs);
}

inline std::optional<uint32_t> ScheduleOfEnvironment() {
  return NumberOfEnvironment("KSAN_SCHEDULE", kLastSeed);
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
  uint32_t jobs = 0;  // 0 for all of the host's cores.
  bool check_counts = false;
  bool shows_progress = false;
  bool illustrates = false;  // Findings carry what the HTML page draws.
  bool profiles = false;
  std::optional<uint32_t> schedule;  // The seed of another legal order.
};

}  // namespace ksan::report
