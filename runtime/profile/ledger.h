// Sums up the timed steps of a launch, and keeps the first of them for its trace.
#pragma once

#include <map>

#include "report/profile/recording.h"

namespace ksan::runtime::profiling {

class Ledger {
 public:
  // The recording has its cores already.
  explicit Ledger(profile::Recording& recording);

  // Returns what a wait gives as its `set`.
  uint32_t Add(const profile::Span& span);
  void AddStall(uint32_t operation, uint32_t cause, uint64_t cycles);

 private:
  struct Lanes {
    size_t spans = 0;
    size_t last_scalar = 0;  // Like Span::set.
  };

  bool Extend(const Lanes& lanes, const profile::Span& span);

  profile::Recording& recording_;
  const size_t spans_per_core_;
  std::vector<Lanes> lanes_;
  std::map<std::pair<uint32_t, uint32_t>, size_t> tallies_;
  std::map<std::pair<uint32_t, uint32_t>, size_t> stalls_;
};

}  // namespace ksan::runtime::profiling
