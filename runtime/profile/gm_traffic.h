// How the copies of one launch compete for GM.
#pragma once

#include <map>
#include <unordered_map>

#include "runtime/costs/costs.h"
#include "shadow/footprint.h"

namespace ksan::runtime::profiling {

// The launch starts with a cold cache, which then keeps all that is touched.
class GmTraffic {
 public:
  // `core` tells the chip's cores apart.
  void Add(uint32_t core, const shadow::Footprint& footprint, uint64_t bytes);

  // The least time that a byte takes each core, so that the busiest core ends no sooner than GM can
  // serve all. `scale` is how many cores there will be for each one that has been seen.
  double CyclesPerByte(const Costs& costs, double scale) const;

 private:
  std::unordered_map<uint64_t, uint64_t> touched_;  // A bit for each line, in words by position.
  uint64_t touched_lines_ = 0;
  uint64_t bytes_ = 0;
  std::map<uint32_t, uint64_t> bytes_by_core_;
};

}  // namespace ksan::runtime::profiling
