// Values attached to disjoint ranges. Neighbours with equal values are joined.
#pragma once

#include <iterator>
#include <map>

#include "shadow/footprint.h"

namespace ksan::shadow {

template <typename Value>
class RangeMap {
 public:
  bool empty() const { return pieces_.empty(); }
  size_t pieces() const { return pieces_.size(); }
  void Clear() { pieces_.clear(); }

  bool Overlaps(Range range) const {
    const auto piece = pieces_.upper_bound(range.begin);
    return piece != pieces_.end() && piece->second.begin < range.end && !range.empty();
  }

  bool Covers(Range range) const {
    uint64_t covered = 0;
    ForEach(range, [&](Range part, const Value&) { covered += part.size(); });
    return covered == range.size();
  }

  // Calls visit(Range, Value) for each part of `range` that has a value.
  template <typename Visit>
  void ForEach(Range range, Visit&& visit) const {
    for (auto piece = pieces_.upper_bound(range.begin);
         piece != pieces_.end() && piece->second.begin < range.end && !range.empty(); ++piece) {
      visit(range.Intersect({piece->second.begin, piece->first}), piece->second.value);
    }
  }

  void Erase(Range range) {
    auto piece = pieces_.upper_bound(range.begin);
    while (piece != pieces_.end() && piece->second.begin < range.end && !range.empty()) {
      if (piece->second.begin < range.begin) {
        pieces_.emplace_hint(piece, range.begin, piece->second);
      }
      if (piece->first > range.end) {
        piece->second.begin = range.end;
        return;
      }
      piece = pieces_.erase(piece);
    }
  }

  void Assign(Range range, const Value& value) {
    if (range.empty()) {
      return;
    }
    Erase(range);
    auto next = pieces_.upper_bound(range.begin);
    if (next != pieces_.begin()) {
      if (const auto before = std::prev(next);
          before->first == range.begin && before->second.value == value) {
        range.begin = before->second.begin;
        pieces_.erase(before);
      }
    }
    if (next != pieces_.end() && next->second.begin == range.end && next->second.value == value) {
      next->second.begin = range.begin;
    } else {
      pieces_.emplace_hint(next, range.end, Piece{range.begin, value});
    }
  }

 private:
  struct Piece {
    uint64_t begin;
    Value value;
  };

  // Keyed by the end, so that eating a range from its front, as a tiled loop does, is in place.
  std::map<uint64_t, Piece> pieces_;
};

}  // namespace ksan::shadow
