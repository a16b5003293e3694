// A set of the bytes of a window of UB.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "shadow/footprint.h"

namespace ksan::runtime {

// Larger than any UB. What lies beyond is reported as an illegal access instead.
inline constexpr shadow::Range kAddressable{0, 1 << 20};

class ByteSet {
 public:
  // The window must not be empty. Bytes outside it are ignored.
  explicit ByteSet(shadow::Range window) : window_(window), words_(window.size() / 64 + 1) {}

  void Add(shadow::Range range) {
    ForEachWord(range, [](uint64_t& word, uint64_t bits) { word |= bits; });
  }

  // The byte must lie in the window.
  void AddOne(uint64_t byte) {
    const uint64_t bit = byte - window_.begin;
    words_[bit / 64] |= uint64_t{1} << bit % 64;
  }

  bool Touches(shadow::Range range) {
    uint64_t common = 0;
    ForEachWord(range, [&](uint64_t word, uint64_t bits) { common |= word & bits; });
    return common != 0;
  }

  // Calls visit(Range) for each longest run, from the lowest.
  template <typename Visit>
  void ForEachRange(Visit visit) const {
    uint64_t begin = 0;
    uint64_t inside = 0;
    for (size_t i = 0; i < words_.size(); ++i) {
      for (uint64_t edges = words_[i] ^ (words_[i] << 1 | inside); edges != 0; edges &= edges - 1) {
        const uint64_t at = window_.begin + i * 64 + std::countr_zero(edges);
        if (inside != 0) {
          visit(shadow::Range{begin, at});
        }
        begin = at;
        inside ^= 1;
      }
    }
  }

 private:
  template <typename Visit>
  void ForEachWord(shadow::Range range, Visit visit) {
    range = range.Intersect(window_);
    for (uint64_t at = range.begin; at < range.end;) {
      const uint64_t bit = at - window_.begin;
      const uint64_t size = std::min(range.end - at, 64 - bit % 64);
      visit(words_[bit / 64], ~uint64_t{0} >> (64 - size) << bit % 64);
      at += size;
    }
  }

  shadow::Range window_;
  std::vector<uint64_t> words_;
};

}  // namespace ksan::runtime
