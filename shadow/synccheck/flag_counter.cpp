#include "shadow/synccheck/flag_counter.h"

#include <fmt/format.h>

#include "shadow/synccheck/flag_check.h"

namespace ksan::shadow {

void FlagCounter::Raise(const Stamp& set, const Snapshot& known) {
  const uint64_t number = waits_ + signals_.size();
  bool has_room = number < kHighestCount;
  if (!has_room && signals_.size() < kHighestCount) {
    const auto [pipe, time] = latest_waits_[number % kHighestCount];
    const Clock* waiter = known.Find(core_);
    has_room = waiter != nullptr && waiter->Reached(pipe) >= time;
  }
  signals_.push_back({set, known});
  if (!has_room && !first_overflow_) {
    first_overflow_ = set;
  }
}

void FlagCounter::ReportOverflow(Context& context) const {
  if (!first_overflow_) {
    return;
  }
  const Stamp& set = *first_overflow_;
  Findings& findings = context.findings;
  findings.Add({report::Kind::kFlagOverflow, set.place}, set, [&](report::Finding& finding) {
    finding.sites = {findings.SiteOf(set)};
    finding.notes = {{fmt::format("flag {} counts up to {} sets that no wait has followed", id_,
                                  kHighestCount)}};
    finding.hint = BlockOf(set.core).type == BlockOf(core_).type
                       ? "wait for the earlier sets first"
                       : "have the waiting core answer on another flag, and wait for that at "
                         "least every 15 sets";
  });
}

void FlagCounter::Lower(CoreOrder& order, Pipe pipe) {
  latest_waits_[waits_++ % kHighestCount] = {pipe, order.Start(pipe, {})};
  order.Import(pipe, signals_.front().known);
  signals_.pop_front();
}

void FlagCounter::ReportLeftover(Context& context) const {
  if (is_raised()) {
    const Stamp& set = signals_.back().set;
    ReportUnpairedFlag(context, {set.pipe, Pipe::kS, id_}, set);
  }
}

}  // namespace ksan::shadow
