#include "shadow/synccheck/flag_check.h"

#include <fmt/format.h>

#include <utility>

namespace ksan::shadow {

using report::Finding;
using report::Kind;

void FlagCheck::Set(Flag flag, const Stamp& by) {
  State& state = flags_[flag];
  if (state.surplus++ > 0) {
    Report(Kind::kRedundantFlag, flag, by, state.last_set.place);
  }
  state.last_set = by;
}

void FlagCheck::Wait(Flag flag) { --flags_[flag].surplus; }

// The other cores may have made their sets long before, so only this core's waits hold it down.
void FlagCheck::SetAcrossCores(uint32_t id, const Stamp& by) {
  constexpr int64_t kHighestCount = 15;
  State& state = counters_[id];
  state.last_set = by;
  if (++state.surplus <= kHighestCount) {
    return;
  }
  Findings& findings = context_.findings;
  findings.Add({Kind::kFlagOverflow, by.place}, by, [&](Finding& finding) {
    finding.sites = {findings.SiteOf(by)};
    finding.notes = {
        {fmt::format("flag {} counts up to {} sets that no wait has followed", id, kHighestCount)}};
    finding.hint = "wait for the earlier sets first";
  });
}

void FlagCheck::EndBlock(bool ran_to_end) {
  for (const auto& [id, state] : std::exchange(counters_, {})) {
    if (state.surplus > 0 && ran_to_end && context_.options.tools.synccheck) {
      Report(Kind::kUnpairedFlag, {state.last_set.pipe, Pipe::kS, id}, state.last_set, 0);
    }
  }
  for (auto& [flag, state] : flags_) {
    if (std::exchange(state.surplus, 0) > 0 && ran_to_end) {
      Report(Kind::kUnpairedFlag, flag, state.last_set, 0);
    }
  }
}

void FlagCheck::Report(Kind kind, Flag flag, const Stamp& set, PlaceId earlier_set) {
  Findings& findings = context_.findings;
  findings.Add({kind, set.place}, set, [&](Finding& finding) {
    finding.level = report::Level::kWarning;
    finding.subject = Name(flag.to);
    finding.sites = {findings.SiteOf(set)};
    if (kind == Kind::kRedundantFlag) {
      finding.notes = {findings.NoteAt(
          fmt::format("event {} is one bit, and no wait has followed its set", flag.id),
          earlier_set)};
      finding.hint = "wait for the first set before the second, or give each its own event id";
    } else {
      finding.notes = {{fmt::format("event {} stays set for the next kernel", flag.id)}};
      finding.hint = "wait for this event before the kernel ends";
    }
  });
}

void FlagCheck::ReportInvalidId(const Stamp& by, const std::string& why) {
  Findings& findings = context_.findings;
  findings.Add({Kind::kInvalidEvent, by.place}, by, [&](Finding& finding) {
    finding.level = report::Level::kWarning;
    finding.sites = {findings.SiteOf(by)};
    finding.notes = {{why}};
  });
}

}  // namespace ksan::shadow
