// Traces undefined elements through a rearrangement into L0A or L0B, with a call for each run of
// them in the result. Only Mmad reads those memories, so a move may count as a computation.
#pragma once

#include <vector>

#include "runtime/cube/fractal.h"

namespace ksan::runtime {

class ShuffleTrace {
 public:
  ShuffleTrace(shadow::Flow& flow, uint32_t element_bits, uint64_t result_bytes)
      : flow_(flow), bits_(element_bits), elements_(result_bytes * 8 / element_bits) {}

  // These bytes of L1 are the source's elements from `first` on, and element i becomes element
  // place(i) of the result. A `step` says how far apart those of one block land, which is faster.
  template <typename Place>
  void Take(uint64_t address, uint64_t bytes, const Place& place, uint64_t step = 0,
            uint64_t first = 0) {
    const uint64_t per_block = step != 0 ? kBlockBytes * 8 / bits_ : 1;
    for (const shadow::Range bits :
         flow_.UndefinedIn(shadow::Bytes(shadow::Space::kL1, address, bytes))) {
      origins_.resize(elements_, kDefined);
      const uint64_t end = first + DivideUp(bits.end, bits_);
      for (uint64_t i = first + bits.begin / bits_; i < end;) {
        const uint64_t block_end = std::min(end, (i | (per_block - 1)) + 1);
        const uint32_t origin = address * 8 + (i - first) * bits_;
        for (uint64_t to = place(i); i < block_end; ++i, to += step) {
          origins_[to] = origin;
        }
      }
    }
  }

  // The result's `bytes` from `offset` on are written at `address`.
  void Put(shadow::Space space, uint64_t address, uint64_t offset, uint64_t bytes) const {
    const uint64_t first = offset * 8 / bits_;
    const uint64_t end = std::min<uint64_t>((offset + bytes) * 8 / bits_, origins_.size());
    for (uint64_t i = first; i < end; ++i) {
      if (origins_[i] == kDefined) {
        continue;
      }
      const uint64_t run = i;
      while (i < end && origins_[i] != kDefined) {
        ++i;
      }
      flow_.Compute({space, address * 8 + (run - first) * bits_, (i - run) * bits_},
                    {shadow::Space::kL1, origins_[run], bits_}, 1);
    }
  }

 private:
  static constexpr uint32_t kDefined = UINT32_MAX;

  shadow::Flow& flow_;
  uint32_t bits_;
  uint64_t elements_;
  std::vector<uint32_t> origins_;  // For each undefined element, an undefined one's bit in L1.
};

}  // namespace ksan::runtime
