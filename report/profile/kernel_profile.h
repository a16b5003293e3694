// A launch's recording, with its places turned into source lines.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/message.h"
#include "report/profile/recording.h"
#include "report/profile/statistics.h"
#include "report/symbolizer.h"

namespace ksan::profile {

struct SourceLine {
  std::string position;  // "file:line", or a function where there are no line tables.
  std::string text;
  std::string stack;  // The user's frames, one to a line.
  bool is_known = false;
};

struct KernelProfile : Recording {
  std::string symbol;
  std::vector<SourceLine> lines;  // By place.

  double Microseconds(double cycles) const { return cycles / launch.megahertz; }
  const SourceLine& LineOf(uint32_t operation) const { return lines[operations[operation].place]; }
  // In a mixed kernel it says the type of core, as in "aic-PIPE-MTE2".
  std::string PipeName(bool on_cube, Pipe pipe) const;
  // "MOV-GM_TO_UB on PIPE-MTE2".
  std::string NameWithPipe(uint32_t operation) const;
};

// It has no lines yet. None if the message holds no sound recording.
std::optional<KernelProfile> Unpack(const report::Profiled& message);

void FindLines(KernelProfile& profile, report::Symbolizer& symbolizer);

Work WorkOf(const Operation& operation, uint64_t cycles, uint64_t amount);

}  // namespace ksan::profile
