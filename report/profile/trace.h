// trace.json, in the Trace Event Format that Perfetto opens.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "report/profile/statistics.h"

namespace ksan::profile {

inline constexpr const char* kTraceFile = "trace.json";

struct Trace {
  // An instruction, a flag or a wait. Those of one pipe must not overlap.
  struct Slice {
    uint32_t core = 0;  // In `cores`.
    std::string pipe;   // "PIPE-MTE2".
    std::string name;
    uint64_t start = 0;  // In cycles.
    Work work;
    std::string detail;  // These two are left out where they are empty.
    std::string source;
  };
  // From a set to its wait, both as positions in `slices`.
  struct Arrow {
    size_t from = 0;
    size_t to = 0;
  };

  double megahertz = 0;
  std::vector<std::string> cores;
  std::vector<Slice> slices;
  std::vector<Arrow> arrows;
  std::vector<std::string> notes;  // The viewers show them with each core's name.
};

// It says itself that its times are estimates.
std::string FormatTrace(const Trace& trace);

}  // namespace ksan::profile
