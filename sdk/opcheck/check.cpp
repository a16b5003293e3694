#include "sdk/opcheck/check.h"

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <nlohmann/json.hpp>

#include "sdk/opbuild/tools.h"
#include "sdk/opcheck/describe.h"
#include "sdk/opcheck/process.h"

namespace ksan::opcheck {
namespace {

constexpr int kFindingStatus = 66;
// Between the preparing child and its parent.
constexpr int kRejectedStatus = 65;
// What the dynamic loader exits with when it cannot find a function.
constexpr int kUndefinedFunctionStatus = 127;

fs::path TilingNote(const Project& project) { return project.work() / "tiling.txt"; }

int PrepareHere(const Project& project, const Request& request, unsigned timeout,
                const Words& broken_keys) {
  Plan plan;
  try {
    alarm(timeout);
    plan = MakePlan(project.op(), request);
    alarm(0);
  } catch (const op::Error& error) {
    SayError(error.what());
    return kRejectedStatus;
  }
  SayPlan(project.op(), plan, request.seed);
  if (plan.tiling) {
    op::WriteText(TilingNote(project),
                  fmt::format("key {}, {} block(s): ", plan.tiling->key, plan.tiling->blocks));
    if (std::ranges::count(broken_keys, fmt::format("key {}", plan.tiling->key)) != 0) {
      return kBadUsageStatus;
    }
    project.LoadKernel(plan.combination, plan.tiling->key);
  }
  return 0;
}

int Prepare(const Project& project, const Request& request, unsigned timeout,
            const Words& broken_keys = {}) {
  op::WriteText(TilingNote(project), "");
  return RunForked([&] {
    if (std::ranges::any_of(request.ksan_flags, [](auto& flag) { return flag.ends_with("=-"); })) {
      dup2(STDERR_FILENO, STDOUT_FILENO);
    }
    return PrepareHere(project, request, timeout, broken_keys);
  });
}

int Launch(const Project& project, const Request& request, const Words& flags, unsigned timeout) {
  setenv(kWorkVariable, project.work().c_str(), 1);
  setenv(kTimeoutVariable, std::to_string(timeout).c_str(), 1);
  Words command = {op::Installed("bin/ksan")};
  Append(command, flags);
  Append(command, {"--", op::Installed("bin/ksan-op")});
  Append(command, CallArguments(request));
  return RunProgram(command);
}

std::string Ending(int status) {
  const int signal = status - kSignalStatusBase;
  return signal == SIGALRM ? "did not end within --sweep-timeout"
                           : fmt::format("was ended by signal {} ({})", signal, strsignal(signal));
}

// Such as "error illegal-access, warning race".
std::string NameFindings(const fs::path& report) {
  Words names;
  const auto whole = nlohmann::json::parse(op::ReadText(report));
  for (const auto& finding : whole.at("findings")) {
    const std::string name = fmt::format("{} {}", finding.at("level").get<std::string>(),
                                         finding.at("id").get<std::string>());
    if (finding.value("suppressed_by", "").empty() && std::ranges::count(names, name) == 0) {
      names.push_back(name);
    }
  }
  return Join(names, ", ");
}

}  // namespace

Words JudgingFlags(const Request& request) {
  Words flags = request.ksan_flags;
  for (const char* name :
       {"--json", "--sarif", "--junit", "--html", "--log-file", "--gen-suppressions"}) {
    std::erase_if(flags, [&](const std::string& flag) { return IsFlag(flag, name); });
  }
  return flags;
}

bool AcceptsKsanFlags(const Request& request, const fs::path& work) {
  Words command = {op::Installed("bin/ksan")};
  Append(command, JudgingFlags(request));
  Append(command, {"--", "true"});
  const fs::path log = work / "flags.log";
  {
    const Redirection quiet(log);
    if (RunProgram(command) != kBadUsageStatus) {
      return true;
    }
  }
  std::fputs(op::ReadText(log).c_str(), stderr);
  SayError("see `ksan op --help` and `ksan --help` for the flags");
  return false;
}

int CheckCall(const Project& project, const Request& request, unsigned timeout) {
  const int status = Prepare(project, request, timeout);
  if (status == 0) {
    return Launch(project, request, request.ksan_flags, timeout);
  }
  if (status > kSignalStatusBase) {
    SayError(fmt::format("the inference or tiling of {} {}", project.op().name, Ending(status)));
    return status;
  }
  if (status == kUndefinedFunctionStatus) {
    SayError(
        "the host code calls a function that op_host/ does not define. Add its file with "
        "--host-source; repositories keep such helpers in a folder like common/src");
  }
  return kBadUsageStatus;
}

Outcome TryCall(const Project& project, const Request& request, Words& broken_keys) {
  const Redirection quiet(project.work() / "trial.log");
  int status = Prepare(project, request, request.sweep_timeout, broken_keys);
  const std::string tiling = op::ReadText(TilingNote(project));
  if (status == kRejectedStatus) {
    return {Outcome::kRejected, "rejected"};
  }
  if (status > kSignalStatusBase) {
    return {Outcome::kFailed, "the host code " + Ending(status)};
  }
  if (status != 0) {
    broken_keys.push_back(tiling.substr(0, tiling.find(',')));
    return {Outcome::kUnchecked,
            tiling.empty() ? "could not be tiled" : tiling + "does not compile"};
  }
  const fs::path report = project.work() / "trial.json";
  Words flags = JudgingFlags(request);
  Append(flags, {"--json=" + report.string(), fmt::format("--error-exitcode={}", kFindingStatus)});
  status = Launch(project, request, flags, request.sweep_timeout);
  if (status > kSignalStatusBase) {
    return {Outcome::kFailed, tiling + "the launch " + Ending(status)};
  }
  if (status != 0 && status != kFindingStatus) {
    return {Outcome::kUnchecked, tiling + "could not be checked"};
  }
  const std::string findings = NameFindings(report);
  if (status == 0 && findings.empty()) {
    return {Outcome::kClean, tiling + "clean"};
  }
  return {status == 0 ? Outcome::kWarned : Outcome::kFailed, tiling + findings};
}

}  // namespace ksan::opcheck
