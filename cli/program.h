// The program that `ksan` runs, and all that it starts in turn.
#pragma once

#include <sys/types.h>

#include <csignal>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace ksan::cli {

// The list as exec takes it.
std::vector<char*> Pointers(std::vector<std::string>& words);

// Has the programs that are started from now on end each launch after so many seconds. With 0, the
// environment's limit holds. Throws report::InputError if that is malformed.
void LimitLaunches(uint32_t seconds);

// Makes the signals that `ksan` handles readable from a descriptor. They stay blocked until the
// process ends, so that none can cut the report short.
class Signals {
 public:
  struct Received {
    int number;
    bool is_from_terminal;  // Then the program has had it too.
  };

  Signals();
  Signals(const Signals&) = delete;
  Signals& operator=(const Signals&) = delete;
  ~Signals();

  int descriptor() const { return descriptor_; }
  const sigset_t& original_mask() const { return original_mask_; }

  // The next request to stop, if one has come. Skips the news of ended children.
  std::optional<Received> Take() const;

 private:
  sigset_t original_mask_{};
  int descriptor_;
};

class Program {
 public:
  // Starts the command with one more variable, given as NAME=VALUE. Throws report::InputError.
  Program(const std::vector<std::string>& command, const std::string& variable,
          const sigset_t& signal_mask);

  pid_t pid() const { return pid_; }

  // As waitpid gives it. None while the program runs.
  std::optional<int> wait_status() const { return wait_status_; }

  // Collects the children that have ended, the program and adopted orphans alike.
  void Reap();

  // The program and all that it has started and that still runs, parents first.
  std::vector<pid_t> Processes() const;

  // Waits a moment for Processes() to end, and kills those that do not.
  void WaitOrKill();

 private:
  pid_t pid_ = 0;
  std::optional<int> wait_status_;
  // Children from before our exec, such as the `tee` of `ksan ... > >(tee log)`.
  std::set<pid_t> strangers_;
};

}  // namespace ksan::cli
