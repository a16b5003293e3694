// What a checked process tells `ksan`.
#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "report/finding.h"

namespace ksan::report {

enum class Coverage {
  kFull,
  kPartial,  // Built without -sanitizer.
  kSkipped,  // Left out by --kernel-name.
};

// A process runs one launch at a time, and the findings up to LaunchFinished are that launch's.
struct LaunchStarted {
  std::string symbol;
  Coverage coverage = Coverage::kFull;
};

// A fault's first occurrence, sent at once so that a crash cannot lose it.
struct Found {
  uint64_t key = 0;  // Unique within the process.
  Finding finding;
  std::string suppressed_by;  // Set by a nested `ksan` alone.
};

// The totals of a launch's finding, the first occurrence included. Sent before LaunchFinished.
struct Repeated {
  uint64_t key = 0;
  uint64_t count = 0;
  std::vector<Block> blocks;
  std::vector<Note> notes;  // What only the end of the launch could tell.
};

struct LaunchFinished {};

// The process has made a checked memory call. Sent once.
struct MemoryCallChecked {};

// The leaks and unused allocations have all been sent.
struct ProcessFinished {};

// How far a long launch has come. With no blocks, it only asks for the line to be taken away.
struct Progressed {
  uint32_t ended_blocks = 0;
  uint32_t blocks = 0;
  uint32_t seconds = 0;
};

// A launch's profile, as report/profile/recording.h encodes it. Sent before LaunchFinished.
struct Profiled {
  std::string symbol;
  std::string recording;
};

// What would go unchecked if the process ended now without its exit handlers, as it does by _exit,
// by exec or by a signal. Sent whenever that changes, since afterwards it cannot be.
struct LooseEnds {
  bool has_held_work = false;    // That a schedule has yet to run.
  bool has_live_memory = false;  // That is to be checked at exit, for leaks or for its use.

  bool operator==(const LooseEnds&) const = default;
};

using Message = std::variant<LaunchStarted, Found, Repeated, LaunchFinished, MemoryCallChecked,
                             ProcessFinished, Progressed, Profiled, LooseEnds>;

}  // namespace ksan::report
