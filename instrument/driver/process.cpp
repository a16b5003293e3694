#include "instrument/driver/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <sstream>
#include <utility>

namespace ksan::driver {
namespace {

volatile std::sig_atomic_t deferred_signal = 0;

}  // namespace

void DeferSignals() {
  struct sigaction action = {};
  action.sa_handler = [](int number) { deferred_signal = number; };
  for (const int number : {SIGHUP, SIGINT, SIGPIPE, SIGTERM}) {
    struct sigaction before = {};
    if (sigaction(number, nullptr, &before) == 0 && before.sa_handler != SIG_IGN) {
      sigaction(number, &action, nullptr);
    }
  }
}

void RaiseDeferredSignal() {
  if (deferred_signal != 0) {
    std::signal(deferred_signal, SIG_DFL);
    std::raise(deferred_signal);
  }
}

Process::Process(const Arguments& command, bool verbose, const std::filesystem::path& log)
    : name_(command.front()) {
  std::vector<char*> words;
  for (const std::string& word : command) {
    words.push_back(const_cast<char*>(word.c_str()));
    if (verbose) {
      std::fprintf(stderr, "%s%c", word.c_str(), &word == &command.back() ? '\n' : ' ');
    }
  }
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (!log.empty()) {
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT,
                                     S_IRUSR | S_IWUSR);
  }
  const int error = posix_spawnp(&id_, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot run " + name_);
  }
}

Process::~Process() {
  if (id_ != 0) {
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
  }
}

bool Process::Wait() {
  int status = 0;
  if (deferred_signal != 0 || waitpid(id_, &status, 0) < 0) {
    throw std::runtime_error("interrupted while waiting for " + name_);
  }
  id_ = 0;
  if (WIFSIGNALED(status)) {
    throw std::runtime_error(name_ + " ended: " + strsignal(WTERMSIG(status)));
  }
  return WEXITSTATUS(status) == 0;
}

TemporaryFolder::TemporaryFolder() {
  std::string name = std::filesystem::temp_directory_path() / "ksan-cc-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), "cannot create " + name);
  }
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TemporaryFolder::NewFile(const std::string& name) {
  return path_ / (std::to_string(files_++) + "-" + name);
}

std::string ReadFile(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return std::move(text).str();
}

}  // namespace ksan::driver
