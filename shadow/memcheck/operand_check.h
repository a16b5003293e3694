// What the checks of one operand share: how far it leaves a bound, and how that is reported.
#pragma once

#include <string>

#include "shadow/context.h"
#include "shadow/memcheck/memory_map.h"
#include "shadow/tiles/tile_call.h"

namespace ksan::shadow {

// The ranges of a footprint that leave a bound.
struct Excess {
  Range first;
  uint64_t first_size = 0;  // Of its part outside.
  uint64_t ranges = 0;
  // The faulty bytes are those in the one but not in the other.
  Range within{0, UINT64_MAX};
  Range bound;

  void Add(Range range, uint64_t outside) {
    if (outside != 0 && ranges++ == 0) {
      first = range;
      first_size = outside;
    }
  }
};

class OperandCheck {
 protected:
  OperandCheck(Context& context, const Event& event, const Operand& operand)
      : context_(context), findings_(context.findings), event_(event), operand_(operand) {}

  bool is_read() const { return operand_.mode == Mode::kRead; }

  // Of the operand's bytes in `within`.
  Excess FindExcess(Range within, Range bound) const {
    Excess excess{.within = within, .bound = bound};
    if (!bound.Contains(operand_.hull)) {
      for (const Range whole : operand_.footprint.Ranges()) {
        const Range range = whole.Intersect(within);
        const Range inside = range.Intersect(bound);
        excess.Add(whole, range.empty() ? 0 : range.size() - (inside.empty() ? 0 : inside.size()));
      }
    }
    return excess;
  }

  FindingKey Key(report::Kind kind) const {
    return {kind, event_.stamp.place, 0,
            static_cast<uint32_t>(operand_.space) * 2 + (is_read() ? 0 : 1)};
  }

  Range OwnerOf(const Excess& excess) const {
    if (operand_.buffer != nullptr) {
      return operand_.buffer->bytes;
    }
    return excess.bound != operand_.region->bytes ? excess.bound : Range{};
  }

  template <typename Describe>
  void Report(report::Kind kind, report::Level level, const Excess& excess, Describe&& describe) {
    findings_.Add(Key(kind), event_.stamp, [&](report::Finding& finding) {
      finding.level = level;
      finding.space = Name(operand_.space);
      finding.size = excess.first_size;
      finding.sites = {findings_.SiteOf(event_.stamp, operand_.mode, excess.first.begin)};
      if (excess.ranges > 1) {
        finding.notes.push_back({"this is the first of " + std::to_string(excess.ranges) +
                                 " such ranges in the access"});
      }
      describe(finding);
      if (findings_.illustrates() && !finding.map && !operand_.is_unbound &&
          operand_.region != nullptr) {
        finding.map = MapFault(findings_, *operand_.region, operand_.footprint,
                               BytesOutside(operand_.footprint, excess.within, excess.bound),
                               OwnerOf(excess));
      }
      if (event_.tiles != nullptr) {
        event_.tiles->ExplainExcess(findings_, operand_, event_.stamp.is_scalar(), excess.first,
                                    finding);
      }
    });
  }

  Context& context_;
  Findings& findings_;
  const Event& event_;
  const Operand& operand_;
};

}  // namespace ksan::shadow
