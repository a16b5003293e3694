// Checks one call: prepares it in a child, then launches it in another under ksan.
#pragma once

#include "sdk/opcheck/project.h"

namespace ksan::opcheck {

// Tell the copy of this program that ksan starts where the build is, and how long it may take.
inline constexpr const char* kWorkVariable = "KSAN_OP_WORK";
inline constexpr const char* kTimeoutVariable = "KSAN_OP_TIMEOUT";

// Lets ksan refuse its flags before anything is built. False if it did.
bool AcceptsKsanFlags(const Request& request, const fs::path& work);

// ksan's flags, without those that say where reports go.
Words JudgingFlags(const Request& request);

// Says what it runs and prints the report. Returns the exit status.
int CheckCall(const Project& project, const Request& request, unsigned timeout = 0);

struct Outcome {
  // From better to worse.
  enum Kind { kRejected, kClean, kWarned, kUnchecked, kFailed };

  Kind kind;
  std::string text;  // The tiling and the verdict.
};

// The same, in silence and within the sweep's time limit. `broken_keys` collects the tiling keys
// whose kernels do not compile, so that each is tried once.
Outcome TryCall(const Project& project, const Request& request, Words& broken_keys);

}  // namespace ksan::opcheck
