#include "shadow/initcheck/init_check.h"

#include <fmt/format.h>

#include <optional>
#include <utility>

#include "shadow/tiles/tile_call.h"

namespace ksan::shadow {

using report::Level;

constexpr const char* kCombined = "they are combined with GM atomically";

template <typename Visit>
void InitCheck::ForEachUndefined(const Operand& operand, Visit&& visit) const {
  if (operand.region == nullptr) {
    return;
  }
  const RangeMap<Taint>& undefined = UndefinedOf(*operand.region);
  if (undefined.Overlaps(InBits(operand.hull))) {
    operand.footprint.ForEachRange([&](Range range) { undefined.ForEach(InBits(range), visit); });
  }
}

// Calls visit(range, taint) with ranges that count from the first of `bits`.
template <typename Visit>
void InitCheck::ForEachUndefined(Bits bits, Visit&& visit) {
  const Operand* source = OperandAt(bits, true);
  if (source == nullptr) {
    return;
  }
  UndefinedOf(*source->region)
      .ForEach({bits.first, bits.first + bits.count}, [&](Range range, Taint taint) {
        taint.first_read = FirstReadOf(*source, taint);
        visit(Range{range.begin - bits.first, range.end - bits.first}, taint);
      });
}

bool InitCheck::HoldsUndefined(const Operand& operand) const {
  bool found = false;
  ForEachUndefined(operand, [&](Range, Taint) { found = true; });
  return found;
}

// Comparisons take whole repeats, and their flags are loaded a word at a time. So the word that
// holds the last flags of the data goes on with those of the padding, which the program ignores.
bool InitCheck::EndsInUnusedFlags(const Operand& operand) const {
  const Range loaded = InBits(operand.hull);
  std::optional<Range> tail;
  bool is_tail = true;
  ForEachUndefined(operand, [&](Range bits, Taint taint) {
    is_tail &= taint.is_flag && (tail ? tail->end == bits.begin : bits.begin > loaded.begin);
    tail = bits;
  });
  return tail && is_tail && tail->end == loaded.end;
}

const Operand* InitCheck::OperandAt(Bits bits, bool is_source) const {
  for (const Operand& operand : event_->operands) {
    if (operand.space == bits.space && (operand.mode == Mode::kRead) == is_source &&
        operand.region != nullptr &&
        InBits(operand.hull).Overlaps({bits.first, bits.first + bits.count})) {
      return &operand;
    }
  }
  return nullptr;
}

uint32_t InitCheck::FirstReadOf(const Operand& operand, Taint taint) {
  if (taint.first_read != 0) {
    return taint.first_read;
  }
  // One record stands for a place's reads in one block, since a report is made once for a place.
  const Stamp& now = event_->stamp;
  auto& [latest, stamp] = latest_first_reads_[{now.place, operand.space}];
  if (latest != 0 && now.on_core() && stamp.SharesPipeWith(now)) {
    return latest;
  }
  FirstRead read{now, operand.space, UINT64_MAX};
  ForEachUndefined(operand, [&](Range bits, Taint other) {
    if (other.first_read == 0) {
      read.address = std::min(read.address, bits.begin / 8);
      read.size += (bits.size() + 7) / 8;
    }
  });
  if (event_->tiles != nullptr) {
    read.tiles = event_->tiles->shared_from_this();
  }
  latest = records_.Add(std::move(read));
  stamp = now;
  return latest;
}

bool InitCheck::BeginFlow(const Event& event) {
  event_ = &event;
  has_flow_ = true;
  return std::ranges::any_of(event.operands, [this](const Operand& operand) {
    return operand.mode == Mode::kRead && HoldsUndefined(operand);
  });
}

void InitCheck::AddResult(Bits to, Range bits, Taint taint) {
  const Operand* target = OperandAt(to, false);
  if (target == nullptr) {
    return;
  }
  if (target->mode == Mode::kAtomic) {
    Report(taint.first_read, Level::kError, kCombined);
    return;
  }
  bits = {to.first + bits.begin, to.first + bits.end};
  if (!results_.empty() && results_.back().region == target->region &&
      results_.back().bits.end == bits.begin && results_.back().taint == taint) {
    results_.back().bits.end = bits.end;
  } else {
    results_.push_back({target->region, bits, taint});
  }
}

void InitCheck::Move(Bits to, Bits from) {
  ForEachUndefined(from, [&](Range bits, Taint taint) { AddResult(to, bits, taint); });
}

void InitCheck::Compute(Bits to, Bits from, uint64_t lanes) {
  ForEachUndefined(from, [&](Range bits, Taint taint) {
    const uint64_t from_width = from.count / lanes;
    const uint64_t to_width = to.count / lanes;
    taint.is_computed = true;
    taint.is_flag = to_width == 1 && (from_width > 1 || taint.is_flag);
    AddResult(to,
              {bits.begin / from_width * to_width, ((bits.end - 1) / from_width + 1) * to_width},
              taint);
  });
}

void InitCheck::Steer(Bits index) {
  const bool is_atomic = std::ranges::count(event_->operands, Mode::kAtomic, &Operand::mode) != 0;
  ForEachUndefined(index, [&](Range, Taint taint) {
    Report(taint.first_read, Level::kError, is_atomic ? kCombined : "they are used as an index");
  });
}

std::vector<Range> InitCheck::UndefinedIn(Bits source) {
  std::vector<Range> found;
  ForEachUndefined(source, [&](Range bits, Taint) { found.push_back(bits); });
  return found;
}

void InitCheck::LeaveUndefined(Region& region, const Footprint& footprint) {
  footprint.ForEachRange([&](Range range) { results_.push_back({&region, InBits(range), {}}); });
}

void InitCheck::Check(const Event& event) {
  event_ = &event;
  for (const Operand& operand : event.operands) {
    if (operand.mode == Mode::kAtomic) {
      ReportUse(operand, "an atomic write is combined with them");
    } else if (operand.mode == Mode::kWrite) {
      continue;
    } else if (event.reads_for_host) {
      ReportUse(operand, "they are copied to the host");
    } else if (!has_flow_) {
      if (context_.options.strict || !EndsInUnusedFlags(operand)) {
        ReportUse(operand, "they are loaded as a scalar");
      }
    } else if (context_.options.strict) {
      ForEachUndefined(operand, [&](Range, Taint taint) {
        Report(FirstReadOf(operand, taint), Level::kError, nullptr);
      });
    }
  }
  for (const Operand& operand : event.operands) {
    if (operand.mode == Mode::kRead || operand.region == nullptr) {
      continue;
    }
    RangeMap<Taint>& undefined = UndefinedOf(*operand.region);
    if (undefined.Overlaps(InBits(operand.hull))) {
      operand.footprint.ForEachRange([&](Range range) { undefined.Erase(InBits(range)); });
    }
  }
  for (const bool computed : {false, true}) {
    for (const Result& result : results_) {
      if (result.taint.is_computed == computed &&
          (event.core != nullptr || !result.region->is_shared_with_host)) {
        if (!IsAhead()) {
          records_.NoteTainted(*result.region);
        }
        UndefinedOf(*result.region)
            .Assign(result.bits.Intersect(InBits(result.region->valid())), result.taint);
      }
    }
  }
  results_.clear();
  has_flow_ = false;
}

void InitCheck::Adopt(const Backlog::Use& use) {
  const Range written = InBits(use.written);
  const RangeMap<Taint>& before = *use.undefined_before;
  RangeMap<Taint> defined = before;
  RangeMap<Taint> tainted = use.undefined;
  use.undefined.ForEach(written, [&](Range bits, Taint taint) {
    defined.Erase(bits);
    before.ForEach(bits, [&](Range part, Taint old) {
      if (old == taint) {
        tainted.Erase(part);
      }
    });
  });
  RangeMap<Taint>& shared = use.region->undefined_bits;
  defined.ForEach(written, [&](Range bits, Taint) { shared.Erase(bits); });
  tainted.ForEach(written, [&](Range bits, Taint taint) {
    shared.Assign(bits, taint);
    records_.NoteTainted(*use.region);
  });
}

void InitCheck::EndLaunch() {
  for (Region* region : records_.TakeTaintedShared()) {
    const Range requested{region->bytes.begin, region->bytes.begin + region->requested};
    region->undefined_bits.ForEach(InBits(requested), [&](Range, Taint taint) {
      if (taint.is_computed) {
        const Event read{.stamp = records_.At(taint.first_read).stamp};
        event_ = &read;
        Report(taint.first_read, Level::kWarning,
               "a result is left in memory that the host shares");
        event_ = nullptr;
      }
    });
    region->undefined_bits.Clear();
  }
}

void InitCheck::ReportUse(const Operand& operand, const char* use) {
  std::optional<Taint> previous;
  ForEachUndefined(operand, [&](Range, Taint taint) {
    if (std::exchange(previous, taint) != taint) {
      // Padding that only passes through to the host is most often dropped there.
      const bool is_mild = event_->reads_for_host && !taint.is_computed;
      Report(FirstReadOf(operand, taint), is_mild ? Level::kWarning : Level::kError, use,
             operand.region->name);
    }
  });
}

void InitCheck::Report(uint32_t first_read, Level level, const char* use, std::string_view holder) {
  const FirstRead& read = records_.At(first_read);
  const Stamp& now = event_->stamp;
  Findings& findings = context_.findings;
  findings.Add({report::Kind::kUninitialized, read.stamp.place, 0, static_cast<uint32_t>(level)},
               now.on_core() ? now : read.stamp, [&](report::Finding& finding) {
                 finding.level = level;
                 finding.space = Name(read.space);
                 finding.size = read.size;
                 finding.sites = {findings.SiteOf(read.stamp, Mode::kRead, read.address)};
                 if (use != nullptr) {
                   finding.notes = {
                       findings.NoteAt(fmt::format("the bytes matter because {}{}{}", use,
                                                   holder.empty() ? "" : ", as part of ", holder),
                                       now.place != read.stamp.place ? now.place : 0)};
                 }
                 if (read.tiles != nullptr) {
                   read.tiles->ExplainRead(findings, read.space, read.address, finding);
                 }
                 finding.hint =
                     "write these bytes before they are read, or leave them out of the access";
               });
}

}  // namespace ksan::shadow
