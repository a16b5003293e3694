#include "cli/program.h"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <map>
#include <system_error>
#include <thread>

#include "report/ancestry.h"
#include "report/files.h"
#include "report/time_limit.h"

namespace ksan::cli {
namespace {

using namespace std::chrono_literals;

constexpr auto kTimeToEnd = 2s;

bool HasChildren() {
  siginfo_t ignored{};
  return waitid(P_ALL, 0, &ignored, WEXITED | WNOHANG | WNOWAIT) == 0;
}

std::multimap<pid_t, pid_t> ChildrenByParent() {
  std::multimap<pid_t, pid_t> children;
  std::error_code ignored;
  for (const auto& folder : std::filesystem::directory_iterator("/proc", ignored)) {
    const pid_t pid = std::atoi(folder.path().filename().c_str());
    if (const std::optional<pid_t> parent = pid != 0 ? report::ParentOf(pid) : std::nullopt) {
      children.emplace(*parent, pid);
    }
  }
  return children;
}

std::vector<std::string> EnvironmentWith(const std::string& variable) {
  const std::string name = variable.substr(0, variable.find('=') + 1);
  std::vector<std::string> environment{variable};
  for (char** inherited = environ; *inherited != nullptr; ++inherited) {
    if (!std::string_view(*inherited).starts_with(name)) {
      environment.emplace_back(*inherited);
    }
  }
  return environment;
}

std::string WhyNotStarted(const std::string& program, int error) {
  const bool is_here = access(program.c_str(), F_OK) == 0;
  if (error == ENOENT && program.find('/') == std::string::npos) {
    return is_here ? "not found in PATH; did you mean ./" + program + '?' : "not found in PATH";
  }
  if (error == ENOENT && is_here) {
    return "its interpreter is missing";
  }
  return std::strerror(error);
}

}  // namespace

std::vector<char*> Pointers(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) {
    pointers.push_back(word.data());
  }
  pointers.push_back(nullptr);
  return pointers;
}

void LimitLaunches(uint32_t seconds) {
  if (seconds != 0) {
    setenv(report::kTimeoutVariable, std::to_string(seconds).c_str(), 1);
  } else if (!report::TimeoutOfEnvironment()) {
    throw report::InputError(report::kBadTimeoutVariable);
  }
}

Signals::Signals() {
  std::signal(SIGCHLD, SIG_DFL);  // If it were ignored, the program's status would be lost.
  sigset_t handled;
  sigemptyset(&handled);
  for (const int number : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM}) {
    struct sigaction action{};
    if (sigaction(number, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) {
      sigaddset(&handled, number);
    }
  }
  sigprocmask(SIG_BLOCK, &handled, &original_mask_);
  descriptor_ = signalfd(-1, &handled, SFD_CLOEXEC | SFD_NONBLOCK);
  if (descriptor_ < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot watch signals");
  }
}

Signals::~Signals() { close(descriptor_); }

std::optional<Signals::Received> Signals::Take() const {
  signalfd_siginfo info{};
  while (read(descriptor_, &info, sizeof info) == sizeof info) {
    if (info.ssi_signo != SIGCHLD) {
      // A hang-up reaches the session's leader alone, which we may be.
      return Received{static_cast<int>(info.ssi_signo),
                      info.ssi_code == SI_KERNEL && info.ssi_signo != SIGHUP};
    }
  }
  return std::nullopt;
}

Program::Program(const std::vector<std::string>& command, const std::string& variable,
                 const sigset_t& signal_mask) {
  const std::vector<pid_t> strangers = Processes();
  strangers_.insert(strangers.begin(), strangers.end());
  // Orphans become our children, so we know of them. A process group would do that too, but would
  // take the terminal from the program.
  prctl(PR_SET_CHILD_SUBREAPER, 1);

  std::vector<std::string> arguments = command;
  std::vector<std::string> environment = EnvironmentWith(variable);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &signal_mask);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  const int error = posix_spawnp(&pid_, command[0].c_str(), nullptr, &attributes,
                                 Pointers(arguments).data(), Pointers(environment).data());
  posix_spawnattr_destroy(&attributes);
  if (error != 0) {
    throw report::InputError(
        fmt::format("cannot run '{}': {}", command[0], WhyNotStarted(command[0], error)));
  }
}

void Program::Reap() {
  int status = 0;
  for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
    if (ended == pid_ && !wait_status_) {
      wait_status_ = status;
    }
  }
}

std::vector<pid_t> Program::Processes() const {
  if (!HasChildren()) {
    return {};
  }
  const std::multimap<pid_t, pid_t> children = ChildrenByParent();
  std::vector<pid_t> family{getpid()};
  for (size_t next = 0; next < family.size(); ++next) {
    for (auto [child, end] = children.equal_range(family[next]); child != end; ++child) {
      if (!strangers_.contains(child->second)) {
        family.push_back(child->second);
      }
    }
  }
  family.erase(family.begin());
  return family;
}

void Program::WaitOrKill() {
  const auto start = std::chrono::steady_clock::now();
  for (Reap(); !Processes().empty(); Reap()) {
    const auto waited = std::chrono::steady_clock::now() - start;
    if (waited > 2 * kTimeToEnd) {
      return;  // What is left is not ours to kill, as after sudo.
    }
    if (waited > kTimeToEnd) {
      for (const pid_t process : Processes()) {
        kill(process, SIGKILL);
      }
    }
    std::this_thread::sleep_for(10ms);
  }
}

}  // namespace ksan::cli
