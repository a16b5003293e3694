// When a pipe reached each reading of a counter, in bounded memory.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace ksan::runtime::profiling {

struct Moment {
  uint64_t cycle = 0;
  uint32_t cause = 0;  // The instruction that keeps it from being earlier.

  void Delay(Moment until) {
    if (until.cycle > cycle) {
      *this = until;
    }
  }
};

// Old readings are thinned out. They then seem a little early, which cannot make up a stall.
class History {
 public:
  struct Entry {
    uint32_t reading = 0;
    Moment moment;
  };

  explicit History(Moment start) : entries_{{0, start}} {}

  const Entry& last() const { return entries_.back(); }

  // The last entry up to this reading.
  const Entry& At(uint32_t reading) const {
    return reading >= last().reading
               ? last()
               : std::ranges::upper_bound(entries_, reading, {}, &Entry::reading)[-1];
  }

  void Add(uint32_t reading, Moment moment) {
    if (reading <= last().reading) {
      entries_.back().moment = moment;
      return;
    }
    if (entries_.size() == 4 * kQuarter) {
      Thin();
    }
    entries_.push_back({reading, moment});
  }

 private:
  static constexpr size_t kQuarter = 512;

  // Leaves at most a quarter in place of the older half, evenly spread.
  void Thin() {
    const auto recent = entries_.begin() + 2 * kQuarter;
    const uint32_t stride = recent->reading / kQuarter + 1;
    const auto kept = std::unique(entries_.begin(), recent, [&](const Entry& a, const Entry& b) {
      return a.reading / stride == b.reading / stride;
    });
    entries_.erase(kept, recent);
  }

  std::vector<Entry> entries_;
};

}  // namespace ksan::runtime::profiling
