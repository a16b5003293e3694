// All that one or more runs of `ksan` found. Every output format is a view of it.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "report/check_options.h"
#include "report/finding.h"

namespace ksan::report {

// A symbolised finding, with all its repeats.
struct Entry {
  Finding finding;
  std::string kernel;  // The symbol. Empty where no kernel is concerned.
  uint64_t count = 1;
  std::set<Block> blocks;
  std::string suppressed_by;  // The text of the suppression that matched, if any.

  bool is_suppressed() const { return !suppressed_by.empty(); }
};

// How a kernel's launches were checked.
struct KernelTally {
  std::string symbol;
  uint64_t checked = 0;
  uint64_t partly_checked = 0;  // Built without -sanitizer.
  uint64_t unfinished = 0;      // The process ended during the launch.
  uint64_t skipped = 0;

  uint64_t examined() const { return checked + partly_checked + unfinished; }
};

struct Run {
  std::vector<std::string> command;
  Tools tools;
  int program_status = 0;  // 128 + N after signal N.
  bool memory_calls_checked = false;
  uint64_t lost_processes = 0;  // Those whose messages could not be understood.
  std::optional<uint32_t> schedule;
  // Processes that ended without their exit handlers; see LooseEnds.
  uint64_t ended_with_held_work = 0;
  uint64_t ended_with_live_memory = 0;
};

// Which findings fail a run, and with what status.
struct Policy {
  int error_exitcode = 66;
  bool fail_on_warning = false;
};

struct SuppressionSource {
  std::string origin;  // "FILE:LINE".
  std::string text;
};

// Entries in the order of their arrival, each fault once.
class Entries {
 public:
  // Adds the entry, or counts it in the one for the same fault. Returns the position of either.
  size_t Add(Entry entry);

  size_t size() const { return entries_.size(); }
  const Entry& operator[](size_t position) const { return entries_[position]; }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }

 private:
  std::vector<Entry> entries_;
  std::unordered_map<std::string, size_t> positions_;
};

class Kernels {
 public:
  // Adds the counts to those of the same symbol.
  void Add(const KernelTally& tally);

  auto begin() const { return tallies_.begin(); }
  auto end() const { return tallies_.end(); }

 private:
  std::vector<KernelTally> tallies_;
  std::unordered_map<std::string, size_t> positions_;
};

struct Report {
  std::vector<Run> runs;
  Policy policy;
  Kernels kernels;
  Entries entries;
  std::vector<SuppressionSource> suppressions;

  // Takes in another shard. The stricter policy holds.
  void Merge(const Report& other);

  // Ignores one whose text is there already.
  void AddSuppression(const SuppressionSource& suppression);

  std::vector<SuppressionSource> UnusedSuppressions() const;
};

// Leaks and unused memory, which are printed together when their process ends.
bool IsFoundAtExit(Kind kind);

}  // namespace ksan::report
