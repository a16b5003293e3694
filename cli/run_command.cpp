#include <fmt/format.h>
#include <poll.h>
#include <sys/wait.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <list>

#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/outputs.h"
#include "cli/program.h"
#include "cli/progress.h"
#include "cli/server.h"
#include "report/ancestry.h"
#include "report/wire.h"

namespace ksan::cli {
namespace {

using Clock = std::chrono::steady_clock;

// How long `app &` has to connect after its script has ended. Build daemons never do.
constexpr std::chrono::milliseconds kTimeToConnect{2000};
constexpr int kSignalStatusBase = 128;

// Runs the program and serves its processes until the last of them is gone.
class Supervisor {
 public:
  Supervisor(const std::vector<std::string>& command, const Service& service)
      : name_(command.front()),
        service_(service),
        program_(command, fmt::format("{}={}", report::kSocketVariable, listener_.path()),
                 signals_.original_mask()) {}

  // Returns the program's status.
  int Run() {
    while (!is_halted_ && Step()) {
    }
    if (is_halted_) {
      Halt();
    }
    const int ended = program_.wait_status().value_or(0);
    const bool was_killed = WIFSIGNALED(ended);
    if (service_.collection.is_debugged && !was_killed) {
      return WEXITSTATUS(ended);  // Ctrl-C was for the debugger, which says the rest itself.
    }
    if (is_halted_) {
      Say("Stopped at the first error, as --halt-on-error asks.");
    } else if (was_killed) {
      Say(fmt::format("user program {} exited by signal({}): {}", name_, WTERMSIG(ended),
                      strsignal(WTERMSIG(ended))));
    } else if (ended != 0) {
      Say(fmt::format("user program {} exited abnormally, with status {}", name_,
                      WEXITSTATUS(ended)));
    } else if (interruption_ != 0) {
      // A program that takes the signal calmly has still not been checked to its end.
      Say(fmt::format("Interrupted by signal({}): {}", interruption_, strsignal(interruption_)));
      return kSignalStatusBase + interruption_;
    }
    return was_killed ? kSignalStatusBase + WTERMSIG(ended) : WEXITSTATUS(ended);
  }

 private:
  // Waits for something to happen and deals with it. False when nothing more will.
  bool Step() {
    std::vector<pollfd> watched{{signals_.descriptor(), POLLIN}, {listener_.descriptor(), POLLIN}};
    for (const Connection& connection : connections_) {
      watched.push_back({connection.descriptor(), POLLIN});
    }
    if (poll(watched.data(), watched.size(), Patience()) == 0) {
      if (const size_t left = program_.Processes().size(); left != 0 && interruption_ == 0) {
        LogNotice(fmt::format("{} background process(es) still run, and are not checked.", left));
      }
      return false;
    }
    auto ready = watched.begin() + 2;
    connections_.remove_if([&](Connection& connection) {
      const bool is_over = (ready++)->revents != 0 && !is_halted_ && !connection.Serve();
      if (is_over) {
        connection.Close();
      }
      is_halted_ = is_halted_ || connection.must_halt();
      return is_over;
    });
    if (watched[1].revents != 0) {
      if (std::optional<Listener::Peer> peer = listener_.Accept()) {
        connections_.emplace_back(std::move(*peer), service_);
      }
    }
    if (watched[0].revents != 0) {
      ForwardSignals();
      program_.Reap();
    }
    return true;
  }

  // In milliseconds, or -1 for no limit.
  int Patience() {
    if (!program_.wait_status() || !connections_.empty()) {
      idle_since_.reset();
      return -1;
    }
    if (program_.Processes().empty()) {
      return 0;
    }
    idle_since_ = idle_since_.value_or(Clock::now());
    const auto left = kTimeToConnect - (Clock::now() - *idle_since_);
    return std::max<int>(0, std::chrono::ceil<std::chrono::milliseconds>(left).count());
  }

  // To the whole tree, as a terminal would: a shell does not pass signals on.
  void ForwardSignals() {
    while (const std::optional<Signals::Received> signal = signals_.Take()) {
      interruption_ = signal->number;
      if (!signal->is_from_terminal) {
        SignalAll(signal->number);
      }
      if (!service_.collection.is_debugged) {
        KillStuckProcesses();
      }
    }
  }

  // Python, for one, acts on Ctrl-C only once the launch returns, which it may never do.
  void KillStuckProcesses() {
    for (Connection& connection : connections_) {
      if (connection.IgnoresInterruption() && connection.pid() > 0) {
        kill(connection.pid(), SIGKILL);
      }
    }
  }

  void SignalAll(int number) {
    std::vector<pid_t> processes = program_.Processes();
    if (processes.empty() && !program_.wait_status()) {
      processes = {program_.pid()};  // There is no /proc.
    }
    for (const pid_t process : processes) {
      kill(process, number);
    }
  }

  void Halt() {
    SignalAll(SIGTERM);
    for (Connection& connection : connections_) {
      // It would go on once its connection closes. A nested ksan must, to tidy up.
      if (!connection.is_ksan() && connection.pid() > 0) {
        kill(connection.pid(), SIGKILL);
      }
      connection.Close();
    }
    connections_.clear();
    program_.WaitOrKill();
  }

  void Say(const std::string& text) { service_.outputs.Print(report::StatusLine(text)); }

  std::string name_;
  const Service& service_;
  Signals signals_;
  Listener listener_;
  report::Signpost signpost_{listener_.path()};
  Program program_;
  std::list<Connection> connections_;
  std::optional<Clock::time_point> idle_since_;
  int interruption_ = 0;
  bool is_halted_ = false;
};

}  // namespace

int Supervise(const std::vector<std::string>& command, const Service& service) {
  return Supervisor(command, service).Run();
}

int Check(RunFlags flags) {
  LimitLaunches(flags.timeout);
  const auto suppressions = report::Suppressions::Load(flags.output.suppression_files);
  std::vector<std::string> inputs = flags.output.suppression_files;
  if (flags.command.front().find('/') != std::string::npos) {
    inputs.push_back(flags.command.front());
  }
  Outputs outputs(flags.output, inputs);

  // While it is open, an outer ksan waits for this one.
  const auto outer = report::Channel::Connect(outputs.TextIdentity());
  if (outer) {
    Widen(flags.checks, outer->options());
  }

  flags.checks.shows_progress = !flags.debugger && CanShowProgress();

  report::Report report{.runs = {{.command = flags.command,
                                  .tools = flags.checks.tools,
                                  .schedule = flags.checks.schedule}},
                        .policy = flags.output.Applied({})};
  suppressions.ListIn(report);
  report::Symbolizer symbolizer(flags.output.source_root);
  const report::Collection collection{report, symbolizer, suppressions, outputs.style(),
                                      flags.debugger.has_value()};
  const Service service{collection, flags.checks, outputs, flags.halt_on_error, outer != nullptr};
  const int program_status = Supervisor(flags.command, service).Run();
  if (flags.debugger) {
    return program_status;  // A session may stop anywhere, so it gives no verdict.
  }
  report.runs.back().program_status = program_status;
  return outputs.Finish(report);
}

int RunCommand(const std::vector<std::string>& arguments) {
  std::optional<RunFlags> flags = ParseRunFlags(arguments);
  return flags ? Check(std::move(*flags)) : 0;
}

}  // namespace ksan::cli
