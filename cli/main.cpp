#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <exception>

#include "cli/commands.h"
#include "cli/installation.h"
#include "cli/log.h"
#include "report/verdict.h"

namespace ksan::cli {
namespace {

// So that no file of ours takes the number of a closed stdout and receives the report.
void OpenStandardStreams() {
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) {
      open("/dev/null", O_RDWR);
    }
  }
}

// A closed pipe or a limit on the size of files must not cost the verdict. Unlike SIG_IGN, a
// handler does not pass to the program.
void SurviveFailedWrites() {
  for (const int number : {SIGPIPE, SIGXFSZ}) {
    if (std::signal(number, [](int) {}) == SIG_IGN) {
      std::signal(number, SIG_IGN);
    }
  }
}

// `name` is what ksan was called by, which may be one of the vendor's commands.
int Dispatch(const std::string& name, const std::vector<std::string>& arguments) {
  if (name == "msdebug") {
    return DebugCommand(arguments, name);
  }
  if (name == "msprof") {
    return MsprofCommand(arguments);
  }
  if (name == "mssanitizer" || arguments.empty()) {
    return RunCommand(arguments);
  }
  const std::string& command = arguments.front();
  std::vector<std::string> rest(arguments.begin() + 1, arguments.end());
  if (command == "report") {
    return ReportCommand(rest);
  }
  if (command == "debug") {
    return DebugCommand(rest, "ksan");
  }
  if (command == "profile") {
    return ProfileCommand(rest);
  }
  if (command == "serve") {
    return ServeCommand(rest);
  }
  if (command == "env") {
    return EnvCommand(rest);
  }
  if (command == "op") {
    if (rest.size() == 1 && (rest.front() == "-V" || rest.front() == "--version")) {
      return RunCommand(rest);
    }
    rest.insert(rest.begin(), Prefix() / kOpProgram);
    Execute(rest);
  }
  return RunCommand(arguments);
}

}  // namespace
}  // namespace ksan::cli

int main(int argc, char** argv) try {
  ksan::cli::OpenStandardStreams();
  ksan::cli::SurviveFailedWrites();
  return ksan::cli::Dispatch(std::filesystem::path(argv[0]).filename(), {argv + 1, argv + argc});
} catch (const std::exception& error) {
  ksan::cli::LogError(error.what());
  return ksan::report::kBadUsageStatus;
}
