// What the cores share of their knowledge of undefined bits.
#pragma once

#include <deque>
#include <memory>
#include <mutex>
#include <utility>

#include "shadow/event.h"

namespace ksan::shadow {

// The first instruction that read some undefined bytes.
struct FirstRead {
  Stamp stamp;
  Space space = Space::kGm;
  uint64_t address = 0;
  uint64_t size = 0;
  std::shared_ptr<const TileCall> tiles;
};

class TaintRecords {
 public:
  // These two may be called from any thread. The number is a Taint's `first_read`.
  uint32_t Add(FirstRead read) {
    const std::scoped_lock lock(mutex_);
    first_reads_.push_back(std::move(read));
    return first_reads_.size() - 1;
  }
  const FirstRead& At(uint32_t number) {
    const std::scoped_lock lock(mutex_);
    return first_reads_[number];
  }

  void NoteTainted(Region& region) {
    if (region.is_shared_with_host && std::ranges::count(tainted_shared_, &region) == 0) {
      tainted_shared_.push_back(&region);
    }
  }
  std::vector<Region*> TakeTaintedShared() { return std::exchange(tainted_shared_, {}); }

 private:
  std::mutex mutex_;
  std::deque<FirstRead> first_reads_{1};
  std::vector<Region*> tainted_shared_;
};

}  // namespace ksan::shadow
