#include "runtime/core/unit_flags.h"

namespace ksan::runtime {

using shadow::Clock;

UnitFlags::Units UnitFlags::UnitsOf(const shadow::Footprint& in_l0c) {
  Units units;
  in_l0c.ForEachRange([&](shadow::Range range) {
    for (uint64_t unit = range.begin / kFractalBytes;
         unit < kMostFractals && unit * kFractalBytes < range.end; ++unit) {
      units.set(unit);
    }
  });
  return units;
}

void UnitFlags::Reset() {
  full_.reset();
  known_.clear();
}

void UnitFlags::Await(Pipe pipe, const Units& units, const shadow::Stamp& by) {
  const bool is_writer = pipe == Pipe::kM;
  pipes_.WaitUntil(pipe, by,
                   is_writer ? "no Fixpipe with unitFlag 3 frees the L0C that an Mmad waits for"
                             : "no Mmad with unitFlag 3 fills the L0C that a Fixpipe waits for",
                   [=, this] { return (units & (is_writer ? full_ : ~full_)).none(); });
  pipes_.Submit(pipe, [=, this](const Clock&) {
    for (size_t unit = 0; unit < known_.size(); ++unit) {
      if (units[unit]) {
        order_.Acquire(pipe, known_[unit]);
      }
    }
  });
}

void UnitFlags::Flip(Pipe pipe, const Units& units) {
  pipes_.Submit(pipe, [=, this](const Clock&) {
    const bool is_writer = pipe == Pipe::kM;
    full_ = is_writer ? full_ | units : full_ & ~units;
    known_.resize(kMostFractals);
    for (size_t unit = 0; unit < kMostFractals; ++unit) {
      if (units[unit]) {
        known_[unit] = order_.known(pipe);
      }
    }
    pipes_.RetryAll();
  });
}

}  // namespace ksan::runtime
