// What is known to have finished on every core of a launch.
//
// An immutable tree that shares its nodes with the snapshots it was made from. Handing one along
// a chain of 65,535 blocks then costs a few nodes per block, where a flat vector would be copied.
#pragma once

#include <memory>

#include "shadow/order/clock.h"

namespace ksan::shadow {

class Snapshot {
 public:
  // Null if nothing is known of the core.
  const Clock* Find(uint32_t core) const;

  // Adds what `clock` knows of its own core.
  Snapshot With(uint32_t core, Clock clock) const;
  Snapshot Join(const Snapshot& other) const;

  // True only if they know the same. A join that learns nothing gives the same snapshot.
  bool IsSame(const Snapshot& other) const { return root_ == other.root_; }

 private:
  std::shared_ptr<const void> root_;
};

}  // namespace ksan::shadow
