// What a report means for CI.
#pragma once

#include <string>
#include <vector>

#include "report/report.h"

namespace ksan::report {

inline constexpr int kBadUsageStatus = 2;
inline constexpr int kIncompleteStatus = 3;

inline constexpr const char* kRebuildAdvice =
    "rebuild it with `ksan-cc -sanitizer`, or configure CMake with -DKSAN_SANITIZER=ON";

// Whether the entry earns the policy's error status.
bool Fails(const Entry& entry, const Policy& policy);

// A sentence for each way in which the kernel's check fell short.
std::vector<std::string> Gaps(const KernelTally& kernel);

// The same for what concerns no one kernel.
std::vector<std::string> Gaps(const Report& report);

// Both of the above, for every kernel.
std::vector<std::string> AllGaps(const Report& report);

// For a run whose program's status is not 0.
std::string DescribeFailure(const Run& run);

enum class Verdict { kClean, kFailed, kIncomplete, kProgramFailed };

Verdict Judge(const Report& report);

int ExitStatus(const Report& report);

}  // namespace ksan::report
