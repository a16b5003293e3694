#include "sdk/opcheck/process.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

namespace ksan::opcheck {
namespace {

constexpr int kEndingSignals[] = {SIGINT, SIGTERM, SIGHUP};

volatile std::sig_atomic_t interruption = 0;
volatile std::sig_atomic_t running_child = 0;

void PassOn(int number) {
  interruption = number;
  if (running_child != 0) {
    kill(running_child, number);
  }
}

// A signal that is ignored, as under nohup, stays so.
void Handle(void (*handler)(int)) {
  for (const int number : kEndingSignals) {
    if (std::signal(number, handler) == SIG_IGN) {
      std::signal(number, SIG_IGN);
    }
  }
}

}  // namespace

void CatchInterruptions() {
  Handle(PassOn);
  std::signal(SIGPIPE, [](int) {});  // A closed pipe must not cost the verdict.
}

void ThrowIfInterrupted() {
  if (interruption != 0) {
    throw Interrupted{interruption};
  }
}

int RunForked(const std::function<int()>& work) {
  ThrowIfInterrupted();
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child < 0) {
    Refuse("cannot start a process: {}", std::strerror(errno));
  }
  if (child == 0) {
    Handle(SIG_DFL);
    int status = kBadUsageStatus;
    try {
      status = work();
    } catch (const std::exception& error) {
      SayError(error.what());
    }
    std::fflush(nullptr);
    _exit(status);
  }
  running_child = child;
  int ended = 0;
  while (waitpid(child, &ended, 0) < 0 && errno == EINTR) {
  }
  running_child = 0;
  ThrowIfInterrupted();
  return WIFSIGNALED(ended) ? kSignalStatusBase + WTERMSIG(ended) : WEXITSTATUS(ended);
}

int RunProgram(const Words& command) {
  return RunForked([&]() -> int {
    std::vector<char*> words;
    for (const std::string& word : command) {
      words.push_back(const_cast<char*>(word.c_str()));
    }
    words.push_back(nullptr);
    execv(words[0], words.data());
    Refuse("cannot start {}: {}", command[0], std::strerror(errno));
  });
}

Redirection::Redirection(const fs::path& file) {
  const int target = open(file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (target < 0) {
    Refuse("cannot write '{}': {}", file.string(), std::strerror(errno));
  }
  std::fflush(nullptr);
  stdout_ = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  stderr_ = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
  dup2(target, STDOUT_FILENO);
  dup2(target, STDERR_FILENO);
  close(target);
}

Redirection::~Redirection() {
  std::fflush(nullptr);
  dup2(stdout_, STDOUT_FILENO);
  dup2(stderr_, STDERR_FILENO);
  close(stdout_);
  close(stderr_);
}

}  // namespace ksan::opcheck
