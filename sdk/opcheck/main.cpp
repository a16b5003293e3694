// `ksan op`: checks an operator folder. This program builds the operator, and then has ksan start a
// second copy of it, which makes the launch.
#include <unistd.h>

#include <algorithm>

#include "runtime/abi/host.h"
#include "sdk/opcheck/build_folder.h"
#include "sdk/opcheck/check.h"
#include "sdk/opcheck/describe.h"
#include "sdk/opcheck/launch.h"
#include "sdk/opcheck/process.h"
#include "sdk/opcheck/sweep.h"

namespace ksan::opcheck {
namespace {

// The flags of ksan that concern this process too.
void FollowKsanFlags(const Request& request) {
  for (const std::string& flag : request.ksan_flags) {
    if (flag.ends_with("=-")) {
      SayToStderr();
    } else if (IsFlag(flag, "--soc-version")) {
      setenv("KSAN_SOC_VERSION", flag.substr(flag.find('=') + 1).c_str(), 1);
    }
  }
}

void CheckSaveFolder(const Request& request) {
  if (request.save_folder.empty()) {
    return;
  }
  std::error_code error;
  fs::create_directories(request.save_folder, error);
  if (error || access(request.save_folder.c_str(), W_OK) != 0) {
    Refuse("--save {}: it is not a folder that can be written to", request.save_folder);
  }
}

int Check(const Request& request) {
  FollowKsanFlags(request);
  CatchInterruptions();
  CheckSaveFolder(request);
  const BuildFolder work(request.build_folder);
  if (!AcceptsKsanFlags(request, work.path())) {
    return kBadUsageStatus;
  }
  const std::string chip = ksan_chip()->name;
  const Project project(request, work.path(), chip);
  SayProject(project, chip);
  if (request.describes) {
    Say(Signature(project.op()));
    return 0;
  }
  return request.sweeps ? Sweep(project, request) : CheckCall(project, request);
}

int Run(const Words& arguments) try {
  const std::optional<Request> request = ParseRequest(arguments);
  if (!request) {
    return 0;
  }
  const char* work = std::getenv(kWorkVariable);
  if (work == nullptr) {
    return Check(*request);
  }
  SayToStderr();
  const char* timeout = std::getenv(kTimeoutVariable);
  alarm(ToInteger(timeout != nullptr ? timeout : "").value_or(0));
  LaunchCall(Project(*request, work, ksan_chip()->name), *request);
  return 0;
} catch (const std::exception& error) {
  ThrowIfInterrupted();
  SayError(error.what());
  return kBadUsageStatus;
}

}  // namespace
}  // namespace ksan::opcheck

int main(int argc, char** argv) try {
  return ksan::opcheck::Run({argv + 1, argv + argc});
} catch (const ksan::opcheck::Interrupted& interrupted) {
  return ksan::opcheck::kSignalStatusBase + interrupted.signal;
}
