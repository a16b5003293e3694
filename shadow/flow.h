// How an instruction says which of its source bits feed which of its result bits.
#pragma once

#include <cstdint>
#include <vector>

#include "shadow/footprint.h"
#include "shadow/space.h"

namespace ksan::shadow {

// Counted in bits, since a comparison yields one for each lane.
struct Bits {
  Space space;
  uint64_t first;
  uint64_t count;
};

inline Bits Bytes(Space space, uint64_t address, uint64_t size) {
  return {space, address * 8, size * 8};
}

// Sources are seen as they were before the instruction. Whatever it writes becomes defined,
// unless one of these calls carries an undefined bit there; calls on one result add up.
class Flow {
 public:
  // Each bit of `to` is a copy of its like in `from`.
  virtual void Move(Bits to, Bits from) = 0;
  // Both are cut into `lanes` equal parts, and each part of `to` is computed from all of its like.
  virtual void Compute(Bits to, Bits from, uint64_t lanes) = 0;
  // `index` decides which memory the instruction touches, or how much of it.
  virtual void Steer(Bits index) = 0;
  // The undefined parts of a source, in bits from its first, so that the rest can be skipped.
  virtual std::vector<Range> UndefinedIn(Bits source) = 0;

 protected:
  ~Flow() = default;
};

}  // namespace ksan::shadow
