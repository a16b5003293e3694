#include "shadow/backlog.h"

#include "shadow/racecheck/polling.h"

namespace ksan::shadow {
namespace {

// They are searched one by one.
constexpr size_t kMostAllocations = 64;

void Widen(Range& hull, Range bytes) {
  hull = hull.empty() ? bytes
                      : Range{std::min(hull.begin, bytes.begin), std::max(hull.end, bytes.end)};
}

}  // namespace

void Backlog::Begin(const UndefinedGm& undefined, size_t room) {
  undefined_ = &undefined;
  room_ = room;
  uses_.clear();
  accesses_.clear();
  ranges_.clear();
  exempted_.clear();
  held_writes_.clear();
  held_values_.clear();
}

bool Backlog::IsFull() const {
  return accesses().size_bytes() + ranges().size_bytes() + held_writes().size_bytes() +
             held_values_.size() >
         room_;
}

Backlog::Use* Backlog::Open(Region& region) {
  static const auto* const kNone = new RangeMap<Taint>;
  const RangeMap<Taint>* before = kNone;
  if (const auto known = undefined_->find(&region); known != undefined_->end()) {
    const std::optional<RangeMap<Taint>>& bits = known->second;
    before = bits ? &*bits : nullptr;
  }
  return before != nullptr && uses_.size() < kMostAllocations
             ? &uses_.emplace_back(Use{&region, before, *before})
             : nullptr;
}

bool Backlog::Admit(const Stamp& by, const Operand& operand) {
  Use* use = Find(*operand.region);
  use = use != nullptr ? use : Open(*operand.region);
  const Range hull = operand.hull;
  // Atomic writes of floats give another sum in another order.
  if (use == nullptr || operand.mode == Mode::kAtomic || IsFull()) {
    return false;
  }
  // Where the scalar unit meets another pipe in GM, the compiler may order the two, and the core's
  // later checks must know of it.
  if (operand.mode == Mode::kRead) {
    if (use->held.Overlaps(hull) || (by.is_scalar() && use->written.Overlaps(hull)) ||
        (Polling::MayBePoll(operand) && operand.region->signalled_in == by.task)) {
      return false;
    }
    if (by.is_scalar()) {
      Widen(use->loaded, hull);
    }
    return true;
  }
  const bool is_held = Polling::MayBeSignal(operand);
  if (by.is_scalar() || use->loaded.Overlaps(hull) ||
      (is_held ? hull.end - operand.footprint.address > Polling::kLargestSignal
               : use->held.Overlaps(hull))) {
    return false;
  }
  Widen(use->written, hull);
  if (is_held) {
    Widen(use->held, hull);
  }
  return true;
}

void Backlog::Hold(const Stamp& by, const Operand& operand, const std::byte* value,
                   std::byte* memory) {
  const Footprint& footprint = operand.footprint;
  footprint.ForEachRange([&](Range bytes) {
    const uint64_t offset = bytes.begin - footprint.address;
    held_writes_.push_back({by, bytes, memory + offset, footprint.is_dense()});
    held_values_.insert(held_values_.end(), value + offset, value + offset + bytes.size());
  });
}

void Backlog::Add(const Event& event, const Operand& operand, const Clock& known) {
  const Footprint& footprint = operand.footprint;
  const size_t ranges_before = ranges_.size();
  if (!footprint.is_strided()) {
    footprint.ForEachRange([&](Range range) { ranges_.push_back(range); });
  }
  accesses_.push_back({event.stamp, known, event.may_overtake, operand.mode,
                       static_cast<uint32_t>(ranges_.size() - ranges_before), event.core,
                       operand.region, footprint.address, footprint.length, footprint.bursts,
                       footprint.burst_stride});
}

}  // namespace ksan::shadow
