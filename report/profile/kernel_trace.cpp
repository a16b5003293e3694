#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "report/profile/views.h"

namespace ksan::profile {
namespace {

constexpr const char* kBlockLane = "blocks";
constexpr size_t kMostBlockSlices = 10'000;

std::string DetailOf(const KernelProfile& profile, const Span& span) {
  const Operation& operation = profile.operations[span.operation];
  std::vector<std::string> parts;
  if (span.count > 1) {
    parts.push_back(fmt::format("the first of {} loads and stores in a row", span.count));
  }
  if (operation.role == Operation::Role::kSeries) {
    parts.emplace_back("a whole call of the advanced API, roughly estimated");
  }
  if (!operation.flag.empty()) {
    parts.push_back(fmt::format("{} {}", operation.flag, span.amount));
  }
  if (span.cause != 0) {
    parts.push_back(fmt::format("waits for {} at {}", profile.NameWithPipe(span.cause),
                                profile.LineOf(span.cause).position));
  }
  return fmt::to_string(fmt::join(parts, "; "));
}

void AddBlocks(Trace& trace, const KernelProfile& profile, uint32_t core, uint32_t row) {
  const ChipCore& shown = profile.cores[core];
  uint64_t end = 0;
  size_t room = kMostBlockSlices / profile.cores.size();
  size_t left_out = 0;
  uint64_t shown_until = 0;
  for (const CoreRun& run : profile.runs) {
    if (run.core != core) {
      continue;
    }
    end = run.start + run.cycles;
    if (room == 0) {
      ++left_out;
      continue;
    }
    --room;
    shown_until = end;
    trace.slices.push_back(
        {row, kBlockLane, fmt::format("block {}", run.block), run.start, {run.cycles}});
  }
  if (left_out != 0) {
    trace.slices.push_back({row,
                            kBlockLane,
                            fmt::format("{} more blocks", left_out),
                            shown_until,
                            {end - shown_until}});
  }
  if (shown.untraced != 0) {
    trace.slices.push_back({row,
                            "cut",
                            fmt::format("the trace is cut: {} steps are left out", shown.untraced),
                            shown.traced_until,
                            {end - std::min(end, shown.traced_until)}});
  }
}

}  // namespace

Trace TraceOf(const KernelProfile& profile, const std::set<uint32_t>& cores) {
  Trace trace{.megahertz = 1.0 * profile.launch.megahertz};
  std::map<uint32_t, uint32_t> rows;
  uint64_t untraced = 0;
  for (const uint32_t core : cores) {
    rows[core] = trace.cores.size();
    trace.cores.push_back(profile.cores[core].name);
    AddBlocks(trace, profile, core, rows[core]);
    untraced += profile.cores[core].untraced;
  }
  if (untraced != 0) {
    trace.notes.push_back(fmt::format("the trace is cut: {} later steps are left out", untraced));
  }
  if (!profile.launch.ran_to_end) {
    trace.notes.emplace_back("the launch did not finish");
  }

  constexpr size_t kNotShown = SIZE_MAX;
  std::vector<size_t> slices(profile.spans.size() + 1, kNotShown);  // By Span::set.
  for (size_t position = 0; position < profile.spans.size(); ++position) {
    const Span& span = profile.spans[position];
    if (!cores.contains(span.core)) {
      continue;
    }
    const Operation& operation = profile.operations[span.operation];
    if (slices[span.set] != kNotShown) {
      trace.arrows.push_back({slices[span.set], trace.slices.size()});
    }
    slices[position + 1] = trace.slices.size();
    trace.slices.push_back({rows[span.core], kPipeNames[operation.pipe], operation.name, span.start,
                            WorkOf(operation, span.cycles, span.amount), DetailOf(profile, span),
                            profile.LineOf(span.operation).stack});
  }
  return trace;
}

}  // namespace ksan::profile
