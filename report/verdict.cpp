#include "report/verdict.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/names.h"

namespace ksan::report {
namespace {

template <typename Items, typename Predicate>
bool Any(const Items& items, Predicate predicate) {
  return std::any_of(items.begin(), items.end(), predicate);
}

// The first that is not 0.
int ProgramStatus(const Report& report) {
  for (const Run& run : report.runs) {
    if (run.program_status != 0) {
      return run.program_status;
    }
  }
  return 0;
}

bool EndsLaunch(Kind kind) {
  return kind == Kind::kDeadlock || kind == Kind::kQueueMisuse || kind == Kind::kKernelCrash ||
         kind == Kind::kKernelTrap;
}

}  // namespace

bool Fails(const Entry& entry, const Policy& policy) {
  const Level level = entry.finding.level;
  return !entry.is_suppressed() &&
         (level == Level::kError || (level == Level::kWarning && policy.fail_on_warning));
}

std::vector<std::string> Gaps(const KernelTally& kernel) {
  std::vector<std::string> gaps;
  const auto name = [&] { return KernelName(kernel.symbol, Demangle::kSimple); };
  if (kernel.partly_checked != 0) {
    gaps.push_back(fmt::format("kernel {} was only partly checked; {}", name(), kRebuildAdvice));
  }
  if (kernel.unfinished != 0) {
    gaps.push_back(
        fmt::format("{} launch(es) of kernel {} did not finish", kernel.unfinished, name()));
  }
  return gaps;
}

std::vector<std::string> Gaps(const Report& report) {
  std::vector<std::string> gaps;
  if (!Any(report.kernels, [](const KernelTally& kernel) { return kernel.examined() != 0; })) {
    if (Any(report.kernels, [](const KernelTally& kernel) { return kernel.skipped != 0; })) {
      gaps.emplace_back("no kernel was checked, since --kernel-name matches none that ran");
    } else if (!Any(report.runs, [](const Run& run) { return run.memory_calls_checked; })) {
      gaps.emplace_back("no kernel was checked; was the program built with ksan-cc?");
    }
  }
  if (Any(report.runs, [](const Run& run) { return run.lost_processes != 0; })) {
    gaps.emplace_back("a process's findings were lost; was it built with another version of ksan?");
  }
  if (Any(report.runs, [](const Run& run) { return run.ended_with_held_work != 0; })) {
    gaps.emplace_back(
        "a process ended by _exit, exec or a signal while --schedule still held some of its work; "
        "synchronise its streams first");
  }
  if (Any(report.runs, [](const Run& run) { return run.ended_with_live_memory != 0; })) {
    gaps.emplace_back(
        "a process ended by _exit, exec or a signal, so the device memory that it still had was "
        "not checked for leaks or for its use");
  }
  for (const Entry& entry : report.entries) {
    if (entry.is_suppressed() && EndsLaunch(entry.finding.kind)) {
      gaps.push_back(fmt::format("a launch of kernel {} did not finish; a suppressed {} ended it",
                                 KernelName(entry.kernel, Demangle::kSimple),
                                 Id(entry.finding.kind)));
    }
  }
  return gaps;
}

std::vector<std::string> AllGaps(const Report& report) {
  std::vector<std::string> gaps = Gaps(report);
  for (const KernelTally& kernel : report.kernels) {
    const std::vector<std::string> more = Gaps(kernel);
    gaps.insert(gaps.end(), more.begin(), more.end());
  }
  return gaps;
}

std::string DescribeFailure(const Run& run) {
  return fmt::format("`{}` ended with status {}", fmt::join(run.command, " "), run.program_status);
}

Verdict Judge(const Report& report) {
  const Policy& policy = report.policy;
  if (policy.error_exitcode != 0 &&
      Any(report.entries, [&](const Entry& entry) { return Fails(entry, policy); })) {
    return Verdict::kFailed;
  }
  if (Any(report.entries,
          [](const Entry& entry) { return entry.finding.level == Level::kUnsupported; }) ||
      Any(report.kernels, [](const KernelTally& kernel) { return kernel.partly_checked != 0; })) {
    return Verdict::kIncomplete;
  }
  // A program that fails explains why little was checked, so its own status says more.
  if (ProgramStatus(report) != 0) {
    return Verdict::kProgramFailed;
  }
  return AllGaps(report).empty() ? Verdict::kClean : Verdict::kIncomplete;
}

int ExitStatus(const Report& report) {
  switch (Judge(report)) {
    case Verdict::kFailed:
      return report.policy.error_exitcode;
    case Verdict::kIncomplete:
      return kIncompleteStatus;
    default:
      return ProgramStatus(report);
  }
}

}  // namespace ksan::report
