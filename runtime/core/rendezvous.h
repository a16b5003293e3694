// Where the cores of one launch meet in the barriers that libraries build on GM.
#pragma once

#include <map>

#include "shadow/order/snapshot.h"

namespace ksan::runtime {

class Rendezvous {
 public:
  // Each round is kept apart, so that a slow core does not learn what a fast one did afterwards.
  struct Round {
    uint32_t arrivals = 0;
    shadow::Snapshot known;
  };

  uint64_t Ticket(uint64_t key) { return tickets_[key]++; }

  // The reference lasts as long as the launch.
  Round& RoundOf(uint64_t key, uint64_t round) { return rounds_[{key, round}]; }

  void Arrive(uint64_t key, uint64_t round, const shadow::Snapshot& known) {
    Round& met = RoundOf(key, round);
    ++met.arrivals;
    met.known = met.known.Join(known);
  }

 private:
  std::map<uint64_t, uint64_t> tickets_;
  std::map<std::pair<uint64_t, uint64_t>, Round> rounds_;
};

}  // namespace ksan::runtime
