#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <exception>

#include "cli/commands.h"
#include "cli/log.h"
#include "report/verdict.h"

namespace {

// So that no file of ours takes the number of a closed stdout and receives the report.
void OpenStandardStreams() {
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) {
      open("/dev/null", O_RDWR);
    }
  }
}

// A closed pipe must not cost the verdict. Unlike SIG_IGN, a handler does not pass to the program.
void SurviveClosedPipes() {
  if (std::signal(SIGPIPE, [](int) {}) == SIG_IGN) {
    std::signal(SIGPIPE, SIG_IGN);
  }
}

}  // namespace

int main(int argc, char** argv) try {
  OpenStandardStreams();
  SurviveClosedPipes();
  if (argc > 1 && std::string_view(argv[1]) == "report") {
    return ksan::cli::ReportCommand({argv + 2, argv + argc});
  }
  return ksan::cli::RunCommand({argv + 1, argv + argc});
} catch (const std::exception& error) {
  ksan::cli::LogError(error.what());
  return ksan::report::kBadUsageStatus;
}
