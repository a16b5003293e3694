#include "runtime/profile/ledger.h"

namespace ksan::runtime::profiling {
namespace {

// Some 30 MB of JSON, which the viewers still open with ease.
constexpr size_t kMostSpans = 100'000;

template <typename T>
T& Find(std::map<std::pair<uint32_t, uint32_t>, size_t>& positions, std::vector<T>& items,
        uint32_t first, uint32_t second) {
  const auto [found, is_new] = positions.try_emplace({first, second}, items.size());
  return is_new ? items.emplace_back(T{first, second}) : items[found->second];
}

}  // namespace

Ledger::Ledger(profile::Recording& recording)
    : recording_(recording),
      spans_per_core_(kMostSpans / recording.cores.size()),
      lanes_(recording.cores.size()) {}

uint32_t Ledger::Add(const profile::Span& span) {
  const profile::Operation& operation = recording_.operations[span.operation];
  profile::Tally& tally = Find(tallies_, recording_.tallies, span.core, span.operation);
  ++tally.count;
  tally.cycles += span.cycles;
  tally.amount += operation.is_instruction() ? span.amount : 0;

  Lanes& lanes = lanes_[span.core];
  profile::ChipCore& core = recording_.cores[span.core];
  const bool is_scalar_access = operation.pipe == profile::kS && operation.is_instruction();
  if (is_scalar_access && Extend(lanes, span)) {
    return 0;
  }
  if (lanes.spans == spans_per_core_) {
    core.traced_until = core.untraced++ == 0 ? span.start : std::min(core.traced_until, span.start);
    return 0;
  }
  ++lanes.spans;
  recording_.spans.push_back(span);
  if (is_scalar_access) {
    lanes.last_scalar = recording_.spans.size();
  }
  return recording_.spans.size();
}

// A scalar loop would fill the trace at once.
bool Ledger::Extend(const Lanes& lanes, const profile::Span& span) {
  if (lanes.last_scalar == 0) {
    return false;
  }
  profile::Span& row = recording_.spans[lanes.last_scalar - 1];
  if (row.start + row.cycles != span.start || row.count == UINT32_MAX) {
    return false;
  }
  row.cycles += span.cycles;
  row.amount += span.amount;
  ++row.count;
  return true;
}

void Ledger::AddStall(uint32_t operation, uint32_t cause, uint64_t cycles) {
  profile::Stall& stall = Find(stalls_, recording_.stalls, operation, cause);
  ++stall.count;
  stall.cycles += cycles;
  stall.longest = std::max(stall.longest, cycles);
}

}  // namespace ksan::runtime::profiling
