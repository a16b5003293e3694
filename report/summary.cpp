#include <fmt/format.h>

#include <map>
#include <utility>

#include "report/text.h"
#include "report/verdict.h"

namespace ksan::report {
namespace {

std::string_view Noun(const Entry& entry) {
  if (entry.is_suppressed()) {
    return "suppressed";
  }
  const Level level = entry.finding.level;
  return level == Level::kError     ? "error(s)"
         : level == Level::kWarning ? "warning(s)"
                                    : "unsupported";
}

std::string Totals(const Report& report) {
  uint64_t kernels = 0;
  uint64_t launches = 0;
  uint64_t skipped = 0;
  for (const KernelTally& kernel : report.kernels) {
    kernels += kernel.examined() != 0 ? 1 : 0;
    launches += kernel.examined();
    skipped += kernel.skipped;
  }
  std::string line =
      fmt::format("Summary: {} kernel(s) checked in {} launch(es)", kernels, launches);
  if (skipped != 0) {
    line += fmt::format(", {} launch(es) skipped", skipped);
  }
  std::map<std::string_view, uint64_t> counts;
  for (const Entry& entry : report.entries) {
    ++counts[Noun(entry)];
  }
  line += fmt::format("; {} error(s), {} warning(s)", counts["error(s)"], counts["warning(s)"]);
  for (const std::string_view noun : {"unsupported", "suppressed"}) {
    if (counts[noun] != 0) {
      line += fmt::format(", {} {}", counts[noun], noun);
    }
  }
  return StatusLine(line + '.');
}

std::string FindingsByKind(const Report& report) {
  struct Tally {
    uint64_t findings = 0;
    uint64_t occurrences = 0;
  };
  std::map<std::pair<std::string_view, std::string_view>, Tally> tallies;
  for (const Entry& entry : report.entries) {
    Tally& tally = tallies[{Id(entry.finding.kind), Noun(entry)}];
    ++tally.findings;
    tally.occurrences += entry.count;
  }
  std::string text;
  for (const auto& [kind, tally] : tallies) {
    const std::string repeats = tally.occurrences == tally.findings
                                    ? ""
                                    : fmt::format(", seen {} times", tally.occurrences);
    text +=
        StatusLine(fmt::format("  {}: {} {}{}", kind.first, tally.findings, kind.second, repeats));
  }
  return text;
}

}  // namespace

std::string FormatSummary(const Report& report) {
  std::string text = Totals(report) + FindingsByKind(report);
  for (const SuppressionSource& unused : report.UnusedSuppressions()) {
    text += StatusLine(fmt::format("Unused suppression at {}: {}", unused.origin, unused.text));
  }
  for (const std::string& gap : AllGaps(report)) {
    text += StatusLine("Incomplete: " + gap);
  }
  // KsanCTest.cmake looks for this line, since some tests are judged by their output alone.
  if (const Verdict verdict = Judge(report);
      verdict == Verdict::kFailed || verdict == Verdict::kIncomplete) {
    text += StatusLine(
        fmt::format("Exit status {}: {}.", ExitStatus(report),
                    verdict == Verdict::kFailed ? "faults were found" : "the check is incomplete"));
  }
  return text;
}

}  // namespace ksan::report
