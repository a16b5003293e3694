#include "shadow/footprint.h"

namespace ksan::shadow {

std::vector<Range> Footprint::Ranges() const {
  std::vector<Range> ranges;
  ForEachRange([&](Range range) { ranges.push_back(range); });
  std::ranges::sort(ranges, {}, &Range::begin);
  size_t kept = 0;
  for (const Range range : ranges) {
    if (kept != 0 && range.begin <= ranges[kept - 1].end) {
      ranges[kept - 1].end = std::max(ranges[kept - 1].end, range.end);
    } else {
      ranges[kept++] = range;
    }
  }
  ranges.resize(kept);
  return ranges;
}

Range Footprint::SparseHull() const {
  Range hull{UINT64_MAX, 0};
  const auto include = [&](Range piece) {
    if (!piece.empty()) {
      hull = {std::min(hull.begin, piece.begin), std::max(hull.end, piece.end)};
    }
  };
  if (!scattered.empty()) {
    std::ranges::for_each(scattered, include);
  } else if (repeats != 0 && bursts != 0 && length != 0) {
    if (lane_bits == 0) {
      include({address,
               address + (repeats - 1) * repeat_stride + (bursts - 1) * burst_stride + length});
    } else {
      // Strides are never negative, and only the last repeat has a mask of its own.
      ForEachPieceOf(0, include);
      if (repeats > 2) {
        ForEachPieceOf(repeats - 2, include);
      }
      if (repeats > 1) {
        ForEachPieceOf(repeats - 1, include);
      }
    }
  }
  return hull.empty() ? Range{address, address} : hull;
}

}  // namespace ksan::shadow
