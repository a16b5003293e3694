// The bytes that one operand of an instruction touches, kept as a descriptor.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace ksan::shadow {

struct Range {
  uint64_t begin = 0;
  uint64_t end = 0;

  uint64_t size() const { return end - begin; }
  bool empty() const { return begin >= end; }
  bool Contains(Range other) const { return begin <= other.begin && other.end <= end; }
  bool Overlaps(Range other) const { return !Intersect(other).empty(); }
  Range Intersect(Range other) const {
    return {std::max(begin, other.begin), std::min(end, other.end)};
  }
  bool operator==(const Range&) const = default;
};

inline Range InBits(Range bytes) { return {bytes.begin * 8, bytes.end * 8}; }

// Spares the division for the usual alignments.
inline bool IsAligned(uint64_t address, uint32_t alignment) {
  if ((alignment & (alignment - 1)) == 0) [[likely]] {
    return (address & (alignment - 1)) == 0;
  }
  return address % alignment == 0;
}

// One bit for each of up to 128 lanes.
struct LaneMask {
  uint64_t low = 0;
  uint64_t high = 0;

  static LaneMask First(uint32_t lanes) {
    const auto ones = [](uint32_t n) { return n >= 64 ? ~uint64_t{0} : (uint64_t{1} << n) - 1; };
    return {ones(lanes), lanes > 64 ? ones(lanes - 64) : 0};
  }
  bool Has(uint32_t lane) const {
    return ((lane < 64 ? low >> lane : high >> (lane - 64)) & 1) != 0;
  }
  bool empty() const { return (low | high) == 0; }
  uint32_t count() const { return std::popcount(low) + std::popcount(high); }
  LaneMask operator&(LaneMask other) const { return {low & other.low, high & other.high}; }
  bool operator==(const LaneMask&) const = default;

  // Calls visit(first, end) for each run of enabled lanes.
  template <typename Visit>
  void ForEachRun(Visit&& visit) const {
    __extension__ using Wide = unsigned __int128;
    const auto zeros = [](Wide bits) -> uint32_t {
      const auto bottom = static_cast<uint64_t>(bits);
      return bottom != 0 ? std::countr_zero(bottom)
                         : 64 + std::countr_zero(static_cast<uint64_t>(bits >> 64));
    };
    for (Wide bits = Wide{high} << 64 | low; bits != 0;) {
      const Wide carried = bits + (bits & -bits);
      visit(zeros(bits), zeros(carried));
      bits &= carried;
    }
  }
};

// Burst b of repeat r starts at address + r * repeat_stride + b * burst_stride. Strides are bytes.
struct Footprint {
  uint64_t address = 0;
  uint64_t length = 0;  // Of a burst.
  uint64_t bursts = 1;
  uint64_t burst_stride = 0;
  uint64_t repeats = 1;
  uint64_t repeat_stride = 0;
  // If not 0, a repeat's bursts are cut into lanes of this width, numbered across the bursts,
  // and only the enabled ones count.
  uint32_t lane_bits = 0;
  LaneMask lanes;
  LaneMask last_lanes;  // Of the last repeat.
  // If not empty, these ranges count in place of all the above, and none starts below `address`.
  std::span<const Range> scattered;

  static Footprint Dense(uint64_t address, uint64_t length) { return {address, length}; }

  static Footprint Strided(uint64_t address, uint64_t length, uint64_t bursts, uint64_t stride) {
    if (bursts <= 1 || stride == length || length == 0) {
      return Dense(address, length * bursts);
    }
    return {address, length, bursts, stride};
  }

  // `ranges` must outlive the instruction. `address` is the operand that they were derived from.
  static Footprint Scattered(uint64_t address, std::span<const Range> ranges) {
    return {.address = address, .scattered = ranges};
  }

  // As Strided makes them.
  bool is_strided() const { return repeats == 1 && lane_bits == 0 && scattered.empty(); }
  bool is_dense() const { return bursts == 1 && is_strided(); }

  // From the lowest byte touched to the highest; empty if there is none.
  Range Hull() const { return is_dense() ? Range{address, address + length} : SparseHull(); }

  // Calls visit(Range) for each piece in the order of execution, joining those that touch.
  template <typename Visit>
  void ForEachRange(Visit&& visit) const {
    Range pending;
    ForEachPiece([&](Range piece) {
      if (piece.begin >= pending.begin && piece.begin <= pending.end && !pending.empty()) {
        pending.end = std::max(pending.end, piece.end);
        return;
      }
      if (!pending.empty()) {
        visit(pending);
      }
      pending = piece;
    });
    if (!pending.empty()) {
      visit(pending);
    }
  }

  // Sorted, with ranges that touch or overlap joined.
  std::vector<Range> Ranges() const;

 private:
  Range SparseHull() const;

  template <typename Visit>
  void ForEachPiece(Visit&& visit) const {
    if (!scattered.empty()) {
      std::ranges::for_each(scattered, visit);
      return;
    }
    for (uint64_t repeat = 0; repeat < repeats; ++repeat) {
      ForEachPieceOf(repeat, visit);
    }
  }

  template <typename Visit>
  void ForEachPieceOf(uint64_t repeat, Visit&& visit) const {
    const uint64_t start = address + repeat * repeat_stride;
    if (lane_bits == 0) {
      for (uint64_t burst = 0; burst < bursts; ++burst) {
        visit(Range{start + burst * burst_stride, start + burst * burst_stride + length});
      }
      return;
    }
    (repeat + 1 == repeats ? last_lanes : lanes).ForEachRun([&](uint64_t first, uint64_t end) {
      const uint64_t stop = std::min((end * lane_bits + 7) / 8, bursts * length);
      for (uint64_t byte = first * lane_bits / 8; byte < stop;) {
        const uint64_t size = std::min(stop - byte, length - byte % length);
        const uint64_t begin = start + byte / length * burst_stride + byte % length;
        visit(Range{begin, begin + size});
        byte += size;
      }
    });
  }
};

}  // namespace ksan::shadow
