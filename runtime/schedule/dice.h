// A schedule's choices, which must be the same on every host.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>

namespace ksan::runtime {

// The standard fixes its engines' results, but not those of its distributions.
class Dice {
 public:
  Dice(std::initializer_list<uint32_t> seeds) {
    std::seed_seq sequence(seeds);
    engine_.seed(sequence);
  }

  uint32_t Below(uint64_t count) { return uint64_t{engine_()} * count >> 31; }
  bool OneIn(uint32_t count) { return Below(count) == 0; }

 private:
  std::minstd_rand engine_;
};

}  // namespace ksan::runtime
