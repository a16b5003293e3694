#include "shadow/synccheck/flag_check.h"

#include <fmt/format.h>

#include <utility>

namespace ksan::shadow {

using report::Finding;
using report::Kind;

void ReportUnpairedFlag(Context& context, Flag flag, const Stamp& set) {
  Findings& findings = context.findings;
  findings.Add({Kind::kUnpairedFlag, set.place}, set, [&](Finding& finding) {
    finding.level = report::Level::kWarning;
    finding.subject = Name(flag.to);
    finding.sites = {findings.SiteOf(set)};
    finding.notes = {{fmt::format("event {} stays set for the next kernel", flag.id)}};
    finding.hint = "wait for this event before the kernel ends";
  });
}

void FlagCheck::Set(Flag flag, const Stamp& by) {
  State& state = flags_[flag];
  if (state.surplus++ > 0) {
    Findings& findings = context_.findings;
    findings.Add({Kind::kRedundantFlag, by.place}, by, [&](Finding& finding) {
      finding.level = report::Level::kWarning;
      finding.subject = Name(flag.to);
      finding.sites = {findings.SiteOf(by)};
      finding.notes = {findings.NoteAt(
          fmt::format("event {} is one bit, and no wait has followed its set", flag.id),
          state.last_set.place)};
      finding.hint = "wait for the first set before the second, or give each its own event id";
    });
  }
  state.last_set = by;
}

void FlagCheck::Wait(Flag flag) { --flags_[flag].surplus; }

void FlagCheck::EndBlock(bool ran_to_end) {
  for (auto& [flag, state] : flags_) {
    if (std::exchange(state.surplus, 0) > 0 && ran_to_end) {
      ReportUnpairedFlag(context_, flag, state.last_set);
    }
  }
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
