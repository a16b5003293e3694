#include "report/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "report/stacks.h"

namespace ksan::report {
namespace {

// By source position, since unrolling and inlining give one line many addresses.
std::string Identity(const Site& site) {
  std::string identity = fmt::format("{} {}", static_cast<int>(site.direction), site.pipe);
  for (const Frame* frame : VisibleFrames(site.stack, /*full=*/false)) {
    identity += '\n' + Position(*frame);
  }
  return site.stack.empty() ? fmt::format("{} {}", identity, site.operation) : identity;
}

// Equal for the repeats of one fault.
std::string Identity(const Entry& entry) {
  const Finding& finding = entry.finding;
  std::set<std::string> sites;
  for (const Site& site : finding.sites) {
    sites.insert(Identity(site));
  }
  std::string detail;
  if (IsFoundAtExit(finding.kind)) {
    detail = std::to_string(finding.size);  // So that size times count is the total.
  } else if (finding.kind == Kind::kRace && finding.sites.size() == 2) {
    // Two lines can race both within a core and between cores, and each needs its own mend.
    detail = finding.sites[0].block == finding.sites[1].block ? "within" : "between";
  } else if ((finding.kind == Kind::kInvalidParameter ||
              finding.kind == Kind::kTruncatedParameter) &&
             !finding.notes.empty()) {
    // One call can have several bad parameters, each with a value that varies.
    detail = finding.notes.front().text;
    std::erase_if(detail, [](unsigned char c) { return std::isdigit(c) != 0 || c == '-'; });
  }
  return fmt::format("{} {}\n{}\n{}\n{}\n{}\n{}\n{}", static_cast<int>(finding.kind),
                     static_cast<int>(finding.level), finding.subject, finding.space, detail,
                     entry.kernel, entry.suppressed_by, fmt::join(sites, "\n\n"));
}

}  // namespace

size_t Entries::Add(Entry entry) {
  const auto [known, is_new] = positions_.try_emplace(Identity(entry), entries_.size());
  if (is_new) {
    entries_.push_back(std::move(entry));
  } else {
    Entry& first = entries_[known->second];
    first.count += entry.count;
    first.blocks.merge(entry.blocks);
  }
  return known->second;
}

void Kernels::Add(const KernelTally& tally) {
  const auto [known, is_new] = positions_.try_emplace(tally.symbol, tallies_.size());
  if (is_new) {
    tallies_.push_back({.symbol = tally.symbol});
  }
  KernelTally& total = tallies_[known->second];
  total.checked += tally.checked;
  total.partly_checked += tally.partly_checked;
  total.unfinished += tally.unfinished;
  total.skipped += tally.skipped;
}

void Report::Merge(const Report& other) {
  if (runs.empty() || policy.error_exitcode == 0) {
    policy.error_exitcode = other.policy.error_exitcode;
  }
  policy.fail_on_warning = policy.fail_on_warning || other.policy.fail_on_warning;
  runs.insert(runs.end(), other.runs.begin(), other.runs.end());
  for (const KernelTally& tally : other.kernels) {
    kernels.Add(tally);
  }
  for (const Entry& entry : other.entries) {
    entries.Add(entry);
  }
  for (const SuppressionSource& suppression : other.suppressions) {
    AddSuppression(suppression);
  }
}

void Report::AddSuppression(const SuppressionSource& suppression) {
  const auto same = [&](const SuppressionSource& known) { return known.text == suppression.text; };
  if (std::none_of(suppressions.begin(), suppressions.end(), same)) {
    suppressions.push_back(suppression);
  }
}

std::vector<SuppressionSource> Report::UnusedSuppressions() const {
  std::set<std::string> used;
  for (const Entry& entry : entries) {
    used.insert(entry.suppressed_by);
  }
  std::vector<SuppressionSource> unused = suppressions;
  std::erase_if(unused, [&](const SuppressionSource& known) { return used.contains(known.text); });
  return unused;
}

bool IsFoundAtExit(Kind kind) { return kind == Kind::kLeak || kind == Kind::kUnused; }

}  // namespace ksan::report
