#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/profile_run.h"
#include "cli/program.h"
#include "cli/progress.h"
#include "cli/server.h"
#include "report/files.h"
#include "report/verdict.h"

namespace ksan::cli {
namespace {

using report::Kind;
using report::StatusLine;

constexpr const char* kMsprofUsage =
    "ksan stands in for `msprof op` and `msprof op simulator` alone. See `msprof op --help`.";

bool ExplainsGap(const report::Finding& finding) {
  const Kind kind = finding.kind;
  return kind == Kind::kDeadlock || kind == Kind::kQueueMisuse || kind == Kind::kKernelCrash ||
         kind == Kind::kKernelTrap || kind == Kind::kUnsupported ||
         (kind == Kind::kInvalidParameter && !finding.sites.empty() &&
          finding.sites[0].operation == "launch");
}

// Prints those that have ended or prevented a launch, and only counts the other errors.
std::string DescribeFindings(const report::Report& report, const report::TextStyle& style) {
  std::string text;
  size_t others = 0;
  for (const report::Entry& entry : report.entries) {
    if (ExplainsGap(entry.finding)) {
      text += FormatText(entry, style);
    } else if (entry.finding.level == report::Level::kError) {
      ++others;
    }
  }
  if (others != 0) {
    text += StatusLine(fmt::format(
        "The run has {} error(s), and a kernel with races may seem faster than it can be. "
        "`ksan -t all` shows them.",
        others));
  }
  return text;
}

int Profile(const ProfileFlags& flags) {
  LimitLaunches(flags.timeout);
  ProfileFolder folder(flags);
  Outputs outputs({}, {});
  // racecheck is what finds the compiler's synchronisation, and the flags that cores poll for.
  report::CheckOptions checks{.tools = {.memcheck = true, .racecheck = true},
                              .soc_version = flags.soc_version,
                              .shows_progress = CanShowProgress(),
                              .profiles = true};
  const auto outer = report::Channel::Connect(outputs.TextIdentity());
  if (outer) {
    Widen(checks, outer->options());
  }

  report::Report report{.runs = {{.command = flags.command, .tools = checks.tools}}};
  report::Symbolizer symbolizer({});
  const report::Suppressions none = report::Suppressions::Load({});
  const report::Collection collection{report, symbolizer, none, outputs.style()};
  ProfileRun run(flags, folder, symbolizer);
  const int program_status =
      Supervise(flags.command,
                {.collection = collection,
                 .checks = checks,
                 .outputs = outputs,
                 .is_nested = outer != nullptr,
                 .take_profile = [&](const report::Profiled& each) { return run.Take(each); }});

  std::string summary = run.Summary();
  const std::vector<std::string> gaps = run.Gaps(report);
  for (const std::string& gap : gaps) {
    summary += StatusLine(fmt::format("The profile is incomplete: {}", gap));
  }
  outputs.Print(summary + DescribeFindings(report, outputs.style()));
  if (folder.launches() != 0) {
    outputs.Print(StatusLine(fmt::format(
        "The profile is in {}. Its times are estimates, not measurements.",
        report::Printable(folder.Write(summary + DescribeFindings(report, {})).native()))));
  }
  const bool is_unsupported =
      std::any_of(report.entries.begin(), report.entries.end(),
                  [](const auto& entry) { return entry.finding.kind == Kind::kUnsupported; });
  return program_status == 0 && (is_unsupported || !gaps.empty()) ? report::kIncompleteStatus
                                                                  : program_status;
}

int Profile(const std::vector<std::string>& arguments, Profiler profiler) {
  const std::optional<ProfileFlags> flags = ParseProfileFlags(arguments, profiler);
  return flags ? Profile(*flags) : 0;
}

}  // namespace

int ProfileCommand(const std::vector<std::string>& arguments) {
  return Profile(arguments, Profiler::kKsan);
}

int MsprofCommand(const std::vector<std::string>& arguments) {
  const std::string first = arguments.empty() ? "" : arguments.front();
  if (first == "-h" || first == "--help" || first == "-V" || first == "--version") {
    return Profile({first}, Profiler::kOnBoard);
  }
  if (first != "op") {
    throw report::InputError(kMsprofUsage);
  }
  const bool is_simulator = arguments.size() > 1 && arguments[1] == "simulator";
  return Profile({arguments.begin() + (is_simulator ? 2 : 1), arguments.end()},
                 is_simulator ? Profiler::kSimulator : Profiler::kOnBoard);
}

}  // namespace ksan::cli
