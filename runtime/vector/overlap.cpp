#include "runtime/vector/overlap.h"

#include <algorithm>
#include <vector>

namespace ksan::runtime {
namespace {

using shadow::Range;

// Larger than any UB. What lies beyond is reported as an illegal access instead.
constexpr Range kAddressable{0, 1 << 20};

// A set of the bytes of a window.
class ByteSet {
 public:
  explicit ByteSet(Range window) : window_(window), words_(window.size() / 64 + 1) {}

  void Add(Range range) {
    ForEachWord(range, [](uint64_t& word, uint64_t bits) { word |= bits; });
  }

  bool Touches(Range range) {
    uint64_t common = 0;
    ForEachWord(range, [&](uint64_t word, uint64_t bits) { common |= word & bits; });
    return common != 0;
  }

 private:
  template <typename Visit>
  void ForEachWord(Range range, Visit visit) {
    range = range.Intersect(window_);
    for (uint64_t at = range.begin; at < range.end;) {
      const uint64_t bit = at - window_.begin;
      const uint64_t size = std::min(range.end - at, 64 - bit % 64);
      visit(words_[bit / 64], ~uint64_t{0} >> (64 - size) << bit % 64);
      at += size;
    }
  }

  Range window_;
  std::vector<uint64_t> words_;
};

template <typename Visit>
void ForEachRangeOf(const VectorLanes& lanes, uint64_t repeat, const VectorOperand& operand,
                    Visit visit) {
  ForEachRun(
      lanes.Only(repeat),
      [&](uint64_t, uint64_t lane, uint64_t count) {
        const shadow::Bits bits = operand.BitsOf(repeat, lane, count);
        visit(Range{bits.first / 8, (bits.first + bits.count + 7) / 8});
      },
      operand);
}

bool IsPartial(const VectorLanes& lanes, uint64_t repeat, const VectorOperand& result,
               const VectorOperand& source) {
  if (result.lane_bits != source.lane_bits || source.block_stride == 0) {
    return false;
  }
  return result.address + result.Offset(repeat, 0) != source.address + source.Offset(repeat, 0) ||
         (result.block_stride != source.block_stride && result.SpansBlocks(lanes.Of(repeat)));
}

Overlap Simulate(const VectorLanes& lanes, const VectorOperand& result,
                 const VectorOperand& source) {
  const Range window =
      Extent(lanes, result).Intersect(Extent(lanes, source)).Intersect(kAddressable);
  Overlap overlap = Overlap::kInterleaved;
  if (window.empty()) {
    return overlap;
  }
  ByteSet written(window);
  const auto reads_written = [&](uint64_t repeat) {
    bool touches = false;
    ForEachRangeOf(lanes, repeat, source, [&](Range range) { touches |= written.Touches(range); });
    return touches;
  };
  for (uint64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
    if (reads_written(repeat)) {
      return Overlap::kCarried;
    }
    ForEachRangeOf(lanes, repeat, result, [&](Range range) { written.Add(range); });
    if (reads_written(repeat)) {
      if (IsPartial(lanes, repeat, result, source)) {
        return Overlap::kPartial;
      }
      overlap = Overlap::kAllowed;
    }
  }
  return overlap;
}

}  // namespace

Overlap FindOverlapOfNeighbours(const VectorLanes& lanes, const VectorOperand& result,
                                const VectorOperand& source) {
  if (!result.IsPacked(lanes) || !source.IsPacked(lanes)) {
    return Simulate(lanes, result, source);
  }
  if (result.address == source.address && result.lane_bits <= source.lane_bits) {
    return result.lane_bits == source.lane_bits ? Overlap::kNone : Overlap::kAllowed;
  }
  const auto bytes = [&](const VectorOperand& operand) {
    return Range{operand.address, operand.address + operand.FootprintOf(lanes).length};
  };
  if (lanes.is_prefix() && !bytes(result).Overlaps(bytes(source))) {
    return Overlap::kNone;
  }
  return Simulate(lanes, result, source);
}

}  // namespace ksan::runtime
