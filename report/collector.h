// Turns the messages of checked processes into a report, and prints it as it grows.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "report/message.h"
#include "report/report.h"
#include "report/suppressions.h"
#include "report/symbolizer.h"
#include "report/text.h"

namespace ksan::report {

// What the processes of one run share. The report's last run is theirs.
struct Collection {
  Report& report;
  Symbolizer& symbolizer;
  const Suppressions& suppressions;
  TextStyle style;
  bool is_debugged = false;  // Then findings are printed as they come, and the process stops.
};

// Follows one process.
class Collector {
 public:
  using Printer = std::function<void(std::string_view)>;

  Collector(const Collection& collection, Printer print);

  // Fills in a Found's `suppressed_by`, for an outer `ksan` to honour.
  void Receive(Message& message);

  // Whether the last message is a finding at which the debugger is to stop.
  bool must_stop() const { return must_stop_; }

  // The process is gone. Prints what was held back.
  void Close();

  // Of the running or the last launch, as it is printed.
  const std::string& kernel_name() const { return kernel_name_; }

  // Counts the process's launches from 1. It is 0 while none runs.
  uint64_t running_launch() const { return launch_ ? launches_ : 0; }

  // Whether an error that is not suppressed has come. Leaks count once they have all come.
  bool has_error() const { return has_error_; }

 private:
  using Held = std::map<uint64_t, Entry>;  // By key.

  // What a batch of findings came to.
  struct Outcome {
    size_t shown = 0;
    size_t suppressed = 0;
  };

  void On(const LaunchStarted& started);
  void On(Found& found);
  void On(const Repeated& repeated);
  void On(const LaunchFinished&);
  void On(const MemoryCallChecked&);
  void On(const ProcessFinished&);
  void On(const LooseEnds& loose_ends) { loose_ends_ = loose_ends; }
  void On(const Progressed&) {}  // It is for the terminal, and no part of a report.
  void On(const Profiled&) {}    // It is for `ksan profile`.

  void EndLaunch(bool has_finished);
  Outcome Publish(Held& held);

  const Collection& collection_;
  Printer print_;
  std::optional<LaunchStarted> launch_;
  uint64_t launches_ = 0;
  std::string kernel_name_;
  Held held_for_launch_;
  Held held_for_exit_;
  LooseEnds loose_ends_;
  bool has_error_ = false;
  bool must_stop_ = false;
  std::unordered_map<uint64_t, size_t> published_;  // From keys to positions in the report.
};

}  // namespace ksan::report
