// The flags in L0C by which Mmad and Fixpipe take turns on each part of it.
//
// The hardware has one for each half of a fractal. Both instructions step through whole fractals,
// so one for each fractal tells the same.
#pragma once

#include <bitset>

#include "runtime/core/pipes.h"
#include "shadow/footprint.h"

namespace ksan::runtime {

class UnitFlags {
 public:
  static constexpr uint64_t kFractalBytes = 1024;
  static constexpr size_t kMostFractals = 256;
  using Units = std::bitset<kMostFractals>;

  UnitFlags(Pipes& pipes, shadow::CoreOrder& order) : pipes_(pipes), order_(order) {}

  static Units UnitsOf(const shadow::Footprint& in_l0c);

  void Reset();

  // Holds Pipe::kM back until the units are empty, or Pipe::kFix until they are full.
  void Await(Pipe pipe, const Units& units, const shadow::Stamp& by);
  // Hands them to the other of the two pipes, after what `pipe` has been given.
  void Flip(Pipe pipe, const Units& units);

 private:
  Pipes& pipes_;
  shadow::CoreOrder& order_;
  Units full_;
  // What each unit's last flip came after. That leaves out the flipping instruction itself, which
  // may still be at work on other units.
  std::vector<shadow::Clock> known_;
};

}  // namespace ksan::runtime
