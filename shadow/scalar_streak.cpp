#include "shadow/scalar_streak.h"

#include "shadow/context.h"

namespace ksan::shadow {
namespace {

// A window grows with the streak, so that looking it up costs little beside the accesses.
constexpr uint64_t kWindowBytesPerAccess = 32;
constexpr uint64_t kLargestWindow = 16 << 10;

}  // namespace

Range ScalarStreak::SafeAround(CoreShadow& core, Region& region, const Stamp& by, Range bytes,
                               Mode mode) const {
  const uint64_t size = std::bit_floor(std::min(accesses_ * kWindowBytesPerAccess, kLargestWindow));
  const uint64_t begin = bytes.begin / size * size;
  Range safe = region.bytes.Intersect({begin, std::max(begin + size, bytes.end)});
  std::vector<Overlap>& overlaps = core.overlaps.all;
  overlaps.clear();
  region.history.Find(Footprint::Dense(safe.begin, safe.size()), mode, Sieve(), overlaps);
  for (const Overlap& overlap : overlaps) {
    if (core.IsOrdered(overlap.earlier.stamp, by)) {
      continue;
    }
    if (overlap.bytes.end <= bytes.begin) {
      safe.begin = std::max(safe.begin, overlap.bytes.end);
    } else {
      safe.end = std::min(safe.end, overlap.bytes.begin);
    }
  }
  return safe;
}

bool ScalarStreak::AdmitSlowly(CoreShadow& core, Region& region, const Stamp& by, Range bytes,
                               Mode mode) {
  RangeMap<Taint>& undefined = region.undefined_bits;
  if (WindowOf(bytes, mode) == nullptr) {
    const Range safe = SafeAround(core, region, by, bytes, mode);
    if (!safe.Contains(bytes)) {
      return false;
    }
    windows_[windows_opened_++ % windows_.size()] = {safe, mode, !undefined.Overlaps(InBits(safe))};
  }
  if (mode == Mode::kRead) {
    return !undefined.Overlaps(InBits(bytes));
  }
  undefined.Erase(InBits(bytes));
  return true;
}

bool ScalarStreak::Run::Extend(const Stamp& by, Range next, Mode mode) {
  const uint32_t step = by.serial - last.stamp.serial;
  if (mode != last.mode || next.size() != last.run.element || step > UINT16_MAX ||
      step != by.time - last.stamp.time || by.auto_sync != last.stamp.auto_sync ||
      (step != last.run.step && bytes.size() != next.size())) {
    return false;
  }
  last.run.step = step;
  last.stamp.serial = by.serial;
  last.stamp.time = by.time;
  bytes.end = next.end;
  return true;
}

void ScalarStreak::Record(History& history, const Stamp& by, Range bytes, Mode mode) {
  Run* own = nullptr;
  for (Run& run : runs_) {
    if (run.bytes.Overlaps(bytes)) {
      Close(history, run);  // The history must get the two in their order.
    } else if (run.bytes.end == bytes.begin && run.last.stamp.place == by.place) {
      own = &run;
    }
  }
  if (own == nullptr || !own->Extend(by, bytes, mode)) {
    own = &Open(history, own, by, bytes, mode);
  }
  const Window* window = WindowOf(bytes, mode);
  own->limit = window->is_defined ? window->bytes.end : bytes.end;
  for (Run& other : runs_) {
    if (&other != own && !other.bytes.empty()) {
      Run& lower = other.bytes.begin < own->bytes.begin ? other : *own;
      lower.limit = std::min(lower.limit, std::max(other.bytes.begin, own->bytes.begin));
    }
  }
}

ScalarStreak::Run& ScalarStreak::Open(History& history, Run* replaced, const Stamp& by, Range bytes,
                                      Mode mode) {
  const auto unused = std::ranges::find_if(runs_, [](const Run& run) { return run.bytes.empty(); });
  Run& run = replaced != nullptr     ? *replaced
             : unused != runs_.end() ? *unused
                                     : runs_[runs_opened_++ % runs_.size()];
  Close(history, run);
  run = {bytes,
         bytes.end,
         {.stamp = by, .mode = mode, .run = {.element = static_cast<uint8_t>(bytes.size())}}};
  return run;
}

void ScalarStreak::Close(History& history, Run& run) {
  if (!run.bytes.empty()) {
    run.last.run.end = run.bytes.end;
    history.Add(run.bytes, run.last);
    run = {};
  }
}

void ScalarStreak::EndSlowly(History& history) {
  for (Run& run : runs_) {
    Close(history, run);
  }
  windows_ = {};
  accesses_ = windows_opened_ = runs_opened_ = 0;
}

}  // namespace ksan::shadow
