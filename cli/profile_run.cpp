#include "cli/profile_run.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <numeric>

#include "report/names.h"
#include "report/profile/views.h"
#include "report/text.h"

namespace ksan::cli {
namespace {

using report::Demangle;
using report::StatusLine;

constexpr size_t kMostSummaries = 5;

}  // namespace

bool ProfileRun::Matches(const std::string& symbol) const {
  const std::string name = report::KernelName(symbol, Demangle::kSimple);
  const std::string names[] = {symbol, name, name.substr(name.rfind(':') + 1)};
  for (const std::string& pattern : flags_.kernel_patterns) {
    for (const std::string& each : names) {
      if (fnmatch(pattern.c_str(), each.c_str(), 0) == 0) {
        return true;
      }
    }
  }
  return flags_.kernel_patterns.empty();
}

bool ProfileRun::Take(const report::Profiled& message) {
  std::optional<profile::KernelProfile> profile = profile::Unpack(message);
  if (!profile) {
    return false;
  }
  const double microseconds = profile->Microseconds(profile->launch.cycles);
  Kernel& kernel = kernels_[message.symbol];
  ++kernel.launches;
  kernel.microseconds += microseconds;
  failed_ += profile->launch.ran_to_end ? 0 : 1;
  if (++launches_ <= flags_.launches_to_skip || !Matches(message.symbol)) {
    return true;
  }
  if (chosen_.size() == flags_.launch_count) {
    ++beyond_count_;
  } else if (folder_.is_full()) {
    ++beyond_size_;
  } else {
    FindLines(*profile, symbolizer_);
    chosen_.push_back({message.symbol, microseconds, Summarize(*profile)});
    folder_.Add(*profile, chosen_.back().summary);
  }
  return true;
}

std::string ProfileRun::Overview() const {
  std::vector<std::pair<std::string, Kernel>> kernels(kernels_.begin(), kernels_.end());
  std::sort(kernels.begin(), kernels.end(), [](const auto& a, const auto& b) {
    return a.second.microseconds > b.second.microseconds;
  });
  std::string text = StatusLine(fmt::format("Estimated time of all {} launch(es):", launches_));
  for (const auto& [symbol, kernel] : kernels) {
    text +=
        fmt::format("  {:10.3f} us  {} launch(es) of {}\n", kernel.microseconds, kernel.launches,
                    report::Printable(report::QuotedKernelName(symbol, Demangle::kFull)));
  }
  return text;
}

std::string ProfileRun::Summary() const {
  // Every kernel's longest launch comes before any kernel's second.
  std::vector<size_t> order(chosen_.size());
  std::iota(order.begin(), order.end(), 0);
  const auto is_longer = [&](size_t a, size_t b) {
    return std::pair(chosen_[a].microseconds, b) > std::pair(chosen_[b].microseconds, a);
  };
  std::sort(order.begin(), order.end(), is_longer);
  std::set<std::string> seen;
  std::vector<bool> is_longest(chosen_.size());
  for (const size_t launch : order) {
    is_longest[launch] = seen.insert(chosen_[launch].symbol).second;
  }
  std::sort(order.begin(), order.end(), [&](size_t a, size_t b) {
    return is_longest[a] != is_longest[b] ? is_longest[a] : is_longer(a, b);
  });
  order.resize(std::min(order.size(), kMostSummaries));
  std::sort(order.begin(), order.end());

  std::string text;
  for (const size_t launch : order) {
    text += chosen_[launch].summary;
    if (chosen_.size() > 1) {
      text += fmt::format("  Files: {}\n", folder_.PlaceOf(launch).native());
    }
  }
  if (order.size() < chosen_.size()) {
    text += StatusLine(fmt::format("{} more launch(es) have a summary.txt in their folders.",
                                   chosen_.size() - order.size()));
  }
  if (launches_ > 1 || launches_ != chosen_.size()) {
    text += Overview();
  }
  if (beyond_count_ != 0) {
    text += StatusLine(fmt::format("{} launch(es) have no files, since --launch-count is {}.",
                                   beyond_count_, flags_.launch_count));
  }
  if (beyond_size_ != 0) {
    text += StatusLine(
        fmt::format("{} launch(es) have no files, since the profile has reached its greatest size. "
                    "Choose launches by --kernel-name or --launch-skip-before-match.",
                    beyond_size_));
  }
  return text;
}

std::vector<std::string> ProfileRun::Gaps(const report::Report& report) const {
  uint64_t started = 0;
  for (const report::KernelTally& kernel : report.kernels) {
    started += kernel.examined();
  }
  std::vector<std::string> gaps;
  if (failed_ != 0) {
    gaps.push_back(fmt::format("{} launch(es) did not finish", failed_));
  }
  if (started > launches_) {
    gaps.push_back(fmt::format("{} launch(es) were refused, or ended with their process",
                               started - launches_));
  }
  if (report.runs.back().lost_processes != 0) {
    gaps.emplace_back("a process's launches were lost; was it built with another version of ksan?");
  } else if (started == 0) {
    gaps.emplace_back("no kernel ran; was the program built with ksan-cc?");
  } else if (chosen_.empty() && launches_ != 0) {
    gaps.emplace_back("--kernel-name and --launch-skip-before-match leave none of the launches");
  }
  return gaps;
}

}  // namespace ksan::cli
