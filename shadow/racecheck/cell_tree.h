// A cell for each byte of one memory, stored once for each KiB or 32 bytes that are all alike.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <deque>
#include <memory>
#include <new>
#include <vector>

#include "shadow/footprint.h"

namespace ksan::shadow {

// Two indexes, whose meaning is the owner's. The first is never UINT32_MAX.
struct alignas(8) Cell {
  uint32_t write = 0;
  uint32_t others = 0;

  bool operator==(const Cell& other) const {
    return std::bit_cast<uint64_t>(*this) == std::bit_cast<uint64_t>(other);
  }
};

class CellTree {
 public:
  // Bytes outside `bounds` are ignored.
  explicit CellTree(Range bounds) : bounds_(bounds) {}

  void Clear() {
    if (!used_.empty()) {
      std::fill(&top_[used_.begin], &top_[used_.end], Cell{});
    }
    used_ = {UINT64_MAX, 0};
    splits_made_ = 0;
    free_splits_.clear();
  }

  size_t stored_cells() const {
    return (used_.empty() ? 0 : used_.size()) + splits_made_ * kFanOut;
  }

  // Replaces each run of equal cells by change(cell, bytes). A run may come in several parts.
  template <typename Change>
  void Update(Range bytes, Change&& change) {
    bytes = bytes.Intersect(bounds_);
    if (bytes.empty()) {
      return;
    }
    if (top_ == nullptr) {
      AllocateTop();
    }
    const Range offsets{bytes.begin - bounds_.begin, bytes.end - bounds_.begin};
    used_ = {std::min(used_.begin, offsets.begin / Width(kTop)),
             std::max(used_.end, (offsets.end - 1) / Width(kTop) + 1)};
    UpdateRow<kTop>(top_.get(), 0, offsets, change);
  }

  // Calls visit(Cell&) for every stored cell that is not empty.
  template <typename Visit>
  void ForEach(Visit&& visit) {
    if (!used_.empty()) {
      VisitRow({&top_[used_.begin], used_.size()}, visit);
    }
  }

 private:
  static constexpr uint64_t kFanOut = 32;
  static constexpr int kTop = 2;
  // In a cell's first index, says that its second is that of a split.
  static constexpr uint32_t kSplit = UINT32_MAX;

  using Split = std::array<Cell, kFanOut>;

  struct FreeCells {
    void operator()(Cell* cells) const { std::free(cells); }
  };

  static constexpr uint64_t Width(int level) { return uint64_t{1} << 5 * level; }

  // calloc leaves the pages of a large memory unmapped until they are used.
  void AllocateTop() {
    top_.reset(static_cast<Cell*>(std::calloc(bounds_.size() / Width(kTop) + 1, sizeof(Cell))));
    if (top_ == nullptr) {
      throw std::bad_alloc();
    }
  }

  // `row` starts at the offset `origin`.
  template <int kLevel, typename Change>
  void UpdateRow(Cell* row, uint64_t origin, Range offsets, Change& change) {
    constexpr uint64_t kWidth = Width(kLevel);
    for (uint64_t offset = offsets.begin; offset < offsets.end;) {
      Cell* const first = &row[(offset - origin) / kWidth];
      const Cell cell = *first;
      if constexpr (kLevel > 0) {
        if (cell.write == kSplit || offset % kWidth != 0 || offsets.end - offset < kWidth) {
          const uint64_t start = offset / kWidth * kWidth;
          const uint64_t stop = std::min(offsets.end, start + kWidth);
          Split& split = Open(*first);
          UpdateRow<kLevel - 1>(split.data(), start, {offset, stop}, change);
          CloseIfAlike(*first, split);
          offset = stop;
          continue;
        }
      }
      Cell* const last = std::find_if(first, &row[(offsets.end - origin) / kWidth],
                                      [cell](Cell other) { return other != cell; });
      const uint64_t stop = offset + (last - first) * kWidth;
      const Cell changed = change(cell, Range{bounds_.begin + offset, bounds_.begin + stop});
      if (changed != cell) {
        std::fill(first, last, changed);
      }
      offset = stop;
    }
  }

  Split& Open(Cell& cell) {
    if (cell.write == kSplit) {
      return splits_[cell.others];
    }
    if (free_splits_.empty()) {
      if (splits_made_ == splits_.size()) {
        splits_.emplace_back();
      }
      free_splits_.push_back(splits_made_++);
    }
    Split& split = splits_[free_splits_.back()];
    split.fill(cell);
    cell = {kSplit, free_splits_.back()};
    free_splits_.pop_back();
    return split;
  }

  void CloseIfAlike(Cell& cell, const Split& split) {
    if (std::ranges::all_of(split, [&](Cell part) { return part == split.back(); })) {
      free_splits_.push_back(cell.others);
      cell = split.back();
    }
  }

  template <typename Visit>
  void VisitRow(std::span<Cell> row, Visit& visit) {
    for (Cell& cell : row) {
      if (cell.write == kSplit) {
        VisitRow(splits_[cell.others], visit);
      } else if (cell != Cell{}) {
        visit(cell);
      }
    }
  }

  Range bounds_;
  std::unique_ptr<Cell[], FreeCells> top_;
  Range used_{UINT64_MAX, 0};  // Of top_.
  std::deque<Split> splits_;
  uint32_t splits_made_ = 0;
  std::vector<uint32_t> free_splits_;
};

}  // namespace ksan::shadow
