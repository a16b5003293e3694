#include "report/collector.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include "report/verdict.h"

namespace ksan::report {
namespace {

// Blocks may run in any order, and the report must not show it. What has no block comes last.
auto PrintOrder(const Finding& finding) {
  const Site* site = finding.sites.empty() ? nullptr : &finding.sites.front();
  const bool has_block = site != nullptr && site->block;
  return std::tuple(!has_block, has_block ? *site->block : Block{},
                    site == nullptr ? UINT64_MAX : site->serial);
}

bool IsError(const Entry& entry) { return Fails(entry, Policy{}); }

}  // namespace

Collector::Collector(const Collection& collection, Printer print)
    : collection_(collection), print_(std::move(print)) {}

void Collector::Receive(Message& message) {
  must_stop_ = false;
  std::visit([this](auto& body) { On(body); }, message);
}

void Collector::Close() {
  EndLaunch(/*has_finished=*/false);
  Publish(held_for_exit_);
  Run& run = collection_.report.runs.back();
  run.ended_with_held_work += loose_ends_.has_held_work ? 1 : 0;
  run.ended_with_live_memory += loose_ends_.has_live_memory ? 1 : 0;
}

void Collector::On(const LaunchStarted& started) {
  EndLaunch(/*has_finished=*/false);
  launch_ = started;
  ++launches_;
  kernel_name_ = QuotedKernelName(started.symbol, collection_.style.demangle);
  const Tools& tools = collection_.report.runs.back().tools;
  print_(StatusLine(
      started.coverage == Coverage::kSkipped
          ? fmt::format("No active sanitizer tool on kernel {}.", kernel_name_)
          : fmt::format("Start {} sanitizer on kernel {}", ToolList(tools), kernel_name_)));
}

void Collector::On(Found& found) {
  if (found.finding.kind == Kind::kUnsupported) {
    found.finding.level = Level::kUnsupported;
  }
  const bool is_for_exit = IsFoundAtExit(found.finding.kind);
  Entry entry{.finding = found.finding, .kernel = launch_ && !is_for_exit ? launch_->symbol : ""};
  collection_.symbolizer.Symbolize(entry.finding);
  for (const Site& site : entry.finding.sites) {
    if (site.block) {
      entry.blocks.insert(*site.block);
    }
    if (entry.kernel.empty()) {
      entry.kernel = site.kernel;
    }
  }
  entry.suppressed_by = found.suppressed_by;
  collection_.suppressions.Apply(entry);
  found.suppressed_by = entry.suppressed_by;
  has_error_ = has_error_ || (IsError(entry) && !is_for_exit);
  must_stop_ = collection_.is_debugged && !is_for_exit && IsShown(entry, collection_.style);
  if (must_stop_) {
    print_(FormatText(entry, collection_.style));
  }

  Held at_once;
  Held& held = is_for_exit ? held_for_exit_ : launch_ ? held_for_launch_ : at_once;
  held.emplace(found.key, std::move(entry));
  Publish(at_once);
}

void Collector::On(const Repeated& repeated) {
  auto held = held_for_launch_.find(repeated.key);
  if (held == held_for_launch_.end()) {
    // A fault of an earlier launch has come back.
    const auto earlier = published_.find(repeated.key);
    // `ksan serve` empties the report after each answer.
    if (earlier == published_.end() || earlier->second >= collection_.report.entries.size() ||
        !launch_) {
      return;
    }
    held =
        held_for_launch_.emplace(repeated.key, collection_.report.entries[earlier->second]).first;
  }
  held->second.count = std::max<uint64_t>(repeated.count, 1);
  held->second.blocks.insert(repeated.blocks.begin(), repeated.blocks.end());
  std::ranges::copy(repeated.notes, std::back_inserter(held->second.finding.notes));
}

void Collector::On(const LaunchFinished&) { EndLaunch(/*has_finished=*/true); }

void Collector::On(const MemoryCallChecked&) {
  collection_.report.runs.back().memory_calls_checked = true;
}

void Collector::On(const ProcessFinished&) {
  loose_ends_ = {};
  Close();
}

void Collector::EndLaunch(bool has_finished) {
  if (!launch_) {
    return;
  }
  const Outcome outcome = Publish(held_for_launch_);
  const std::string finished = fmt::format("Sanitizer finished on kernel {}. ", kernel_name_);
  const std::string see_above = outcome.shown != 0 ? "See all detected errors above." : "";
  KernelTally tally{.symbol = launch_->symbol};
  if (launch_->coverage == Coverage::kSkipped) {
    tally.skipped = 1;
  } else if (!has_finished) {
    tally.unfinished = 1;
    print_(StatusLine(Trimmed(fmt::format(
        "Kernel {} did not finish, so its check is incomplete. {}", kernel_name_, see_above))));
  } else if (launch_->coverage == Coverage::kPartial) {
    tally.partly_checked = 1;
    print_(StatusLine(fmt::format("{}{}{}The kernel was only partly checked: {}.", finished,
                                  see_above, see_above.empty() ? "" : " ", kRebuildAdvice)));
  } else {
    tally.checked = 1;
    const std::string quiet = outcome.suppressed == 0
                                  ? "No error detected."
                                  : fmt::format("{} finding(s) suppressed.", outcome.suppressed);
    print_(StatusLine(finished + (outcome.shown != 0 ? see_above : quiet)));
  }
  collection_.report.kernels.Add(tally);
  launch_.reset();
}

Collector::Outcome Collector::Publish(Held& held) {
  if (held.empty()) {
    return {};
  }
  std::vector<Held::value_type*> ordered;
  for (auto& item : held) {
    ordered.push_back(&item);
  }
  std::sort(ordered.begin(), ordered.end(), [](const auto* a, const auto* b) {
    return std::pair(PrintOrder(a->second.finding), a->first) <
           std::pair(PrintOrder(b->second.finding), b->first);
  });

  Entries& all = collection_.report.entries;
  const size_t known_before = all.size();
  Entries batch;
  Entries fresh;
  for (const auto* item : ordered) {
    const auto& [key, entry] = *item;
    batch.Add(entry);
    published_[key] = all.Add(entry);
    if (published_[key] >= known_before) {
      fresh.Add(entry);
    }
  }
  // A process's leaks are printed whole or not at all, so that their SUMMARY adds up.
  const bool is_whole = &held == &held_for_exit_ && fresh.size() != 0;
  if (is_whole || !collection_.is_debugged) {
    print_(FormatText(is_whole ? batch : fresh, collection_.style));
  }
  held.clear();

  Outcome outcome;
  for (const Entry& entry : batch) {
    has_error_ = has_error_ || IsError(entry);
    outcome.shown += IsShown(entry, collection_.style) ? 1 : 0;
    outcome.suppressed += entry.is_suppressed() ? 1 : 0;
  }
  return outcome;
}

}  // namespace ksan::report
