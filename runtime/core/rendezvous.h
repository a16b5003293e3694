// Where the cores of one launch meet in the barriers that libraries build on GM.
#pragma once

#include <map>
#include <memory>
#include <typeindex>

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

  // A library's state, which one block's cores share until the launch ends.
  template <typename State>
  State& SharedBy(uint32_t block) {
    std::shared_ptr<void>& state = states_[{block, typeid(State)}];
    if (state == nullptr) {
      state = std::make_shared<State>();
    }
    return *static_cast<State*>(state.get());
  }

 private:
  std::map<std::pair<uint32_t, std::type_index>, std::shared_ptr<void>> states_;
  std::map<uint64_t, uint64_t> tickets_;
  std::map<std::pair<uint64_t, uint64_t>, Round> rounds_;
};

}  // namespace ksan::runtime
