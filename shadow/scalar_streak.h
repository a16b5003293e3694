// A quick way for the scalar unit's accesses to one on-chip memory, between two instructions.
//
// Until something else touches the memory, bytes that were safe to access stay so. They are looked
// up a window at a time, and the accesses of one place to consecutive elements enter the history
// as one run.
#pragma once

#include "shadow/event.h"
#include "shadow/order/core_order.h"

namespace ksan::shadow {

struct CoreShadow;

class ScalarStreak {
 public:
  static constexpr uint64_t kLargestElement = 32;

  // True if racecheck and initcheck have nothing to say of the access, whose bytes are then defined
  // if it is a store. `by` needs no time or place yet.
  bool Admit(CoreShadow& core, Region& region, const Stamp& by, Range bytes, Mode mode) {
    ++accesses_;
    return !KnownSafeAround(bytes, mode).empty() || AdmitSlowly(core, region, by, bytes, mode);
  }
  // Bytes that Admit would pass with nothing to do, or none.
  Range KnownSafeAround(Range bytes, Mode mode) const {
    const Window* window = WindowOf(bytes, mode);
    return window != nullptr && window->is_defined ? window->bytes : Range{};
  }

  // Under racecheck, for an access that has been admitted.
  void Record(History& history, const Stamp& by, Range bytes, Mode mode);
  // Admit and Record at once, if the access is the next of a run. Otherwise it does nothing.
  [[gnu::always_inline]] bool Continue(PlaceId place, uint32_t serial, uint32_t time, Range bytes,
                                       Mode mode) {
    for (Run& run : runs_) {
      if (Stamp& last = run.last.stamp; last.place == place && run.bytes.end == bytes.begin) {
        const Access::Run shape = run.last.run;
        if (bytes.end > run.limit || mode != run.last.mode || bytes.size() != shape.element ||
            serial != last.serial + shape.step || time != last.time + shape.step) {
          return false;
        }
        last.serial = serial;
        last.time = time;
        run.bytes.end = bytes.end;
        ++accesses_;
        return true;
      }
    }
    return false;
  }

  // Call before anything else uses the memory.
  void End(History& history) {
    if (accesses_ != 0) [[unlikely]] {
      EndSlowly(history);
    }
  }

 private:
  struct Window {
    Range bytes;
    Mode mode = Mode::kRead;
    bool is_defined = false;
  };

  struct Run {
    bool Extend(const Stamp& by, Range next, Mode mode);

    Range bytes;
    uint64_t limit = 0;  // Up to here its way is safe, defined and clear of other runs.
    Access last;
  };

  const Window* WindowOf(Range bytes, Mode mode) const {
    const auto window = std::ranges::find_if(windows_, [&](const Window& open) {
      return open.bytes.Contains(bytes) && open.mode == mode;
    });
    return window != windows_.end() ? &*window : nullptr;
  }
  bool AdmitSlowly(CoreShadow& core, Region& region, const Stamp& by, Range bytes, Mode mode);
  Range SafeAround(CoreShadow& core, Region& region, const Stamp& by, Range bytes, Mode mode) const;
  Run& Open(History& history, Run* replaced, const Stamp& by, Range bytes, Mode mode);
  static void Close(History& history, Run& run);
  void EndSlowly(History& history);

  uint64_t accesses_ = 0;
  uint32_t windows_opened_ = 0;
  uint32_t runs_opened_ = 0;
  std::array<Window, 4> windows_;
  std::array<Run, 4> runs_;
};

}  // namespace ksan::shadow
