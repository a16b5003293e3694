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

void FlagCheck::ReportRedundant(Flag flag, const Stamp& by, const Stamp& earlier) {
  Findings& findings = context_.findings;
  findings.Add({Kind::kRedundantFlag, by.place}, by, [&](Finding& finding) {
    finding.level = report::Level::kWarning;
    finding.subject = Name(flag.to);
    finding.sites = {findings.SiteOf(by)};
    finding.notes = {findings.NoteAt(
        fmt::format("event {} is one bit, and no wait has followed its set", flag.id),
        earlier.place)};
    finding.hint = "wait for the first set before the second, or give each its own event id";
  });
}

void FlagCheck::EndBlock(bool ran_to_end) {
  if (unsettled_ == 0) {
    return;
  }
  for (uint32_t index = 0; index < flags_.size(); ++index) {
    State& state = flags_[index];
    if (std::exchange(state.surplus, 0) > 0 && ran_to_end) {
      const auto to = static_cast<Pipe>(index / Flag::kIds % kPipeCount);
      ReportUnpairedFlag(context_, {state.last_set.pipe, to, index % Flag::kIds}, state.last_set);
    }
  }
  unsettled_ = 0;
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
