// The signals that one core has lately given to others.
#pragma once

#include <deque>
#include <map>

#include "runtime/profile/history.h"
#include "shadow/order/clock.h"

namespace ksan::runtime::profiling {

// When a flag, a mutex or a signal lets its wait go on.
struct Arrival {
  Moment moment;
  uint32_t set = 0;  // See Span.

  void Delay(const Arrival& until) {
    if (until.moment.cycle >= moment.cycle) {
      *this = until;
    }
  }
};

// Signals are not addressed. A wait is for the last one with its id that its clock has learned of.
class Signals {
 public:
  void Add(uint64_t id, shadow::Pipe pipe, const shadow::Clock& vouched, Arrival arrival) {
    Series& series = series_[{id % kIds, pipe}];
    series.signals.push_back({vouched, arrival});
    if (series.signals.size() > kRemembered) {
      series.signals.pop_front();
      series.has_forgotten = true;
    }
  }

  // Delays `arrival` until that one. False if it may have been forgotten.
  bool Await(uint64_t id, const shadow::Clock& known, Arrival& arrival) const {
    const auto is_known = [&](const Signal& signal) {
      return signal.vouched.issued <= known.issued &&
             std::ranges::equal(signal.vouched.finished, known.finished, std::less_equal());
    };
    bool is_sure = true;
    for (auto each = series_.lower_bound({id % kIds, {}});
         each != series_.end() && each->first.first == id % kIds; ++each) {
      const auto& [signals, has_forgotten] = each->second;
      if (const auto end = std::ranges::partition_point(signals, is_known);
          end != signals.begin()) {
        arrival.Delay(end[-1].arrival);
      } else if (has_forgotten) {
        is_sure = false;
      }
    }
    return is_sure;
  }

 private:
  // In mode 4 the two ends of a flag may number it 16 apart.
  static constexpr uint64_t kIds = 16;
  static constexpr size_t kRemembered = 256;

  struct Signal {
    shadow::Clock vouched;
    Arrival arrival;
  };
  struct Series {
    std::deque<Signal> signals;
    bool has_forgotten = false;
  };

  std::map<std::pair<uint64_t, shadow::Pipe>, Series> series_;
};

}  // namespace ksan::runtime::profiling
