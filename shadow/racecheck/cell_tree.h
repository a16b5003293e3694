// A cell for each byte of one memory, stored once for each KiB, 32 bytes or word that are all
// alike.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <memory>
#include <new>
#include <tuple>
#include <utility>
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

// Rows of cells that are known by their numbers, and never move.
template <size_t kCells>
class RowPool {
 public:
  using Row = std::array<Cell, kCells>;

  Row& operator[](uint32_t number) { return (*chunks_[number / kChunk])[number % kChunk]; }
  size_t cells() const { return made_ * kCells; }

  uint32_t Take() {
    if (free_ != kNone) {
      return std::exchange(free_, (*this)[free_].front().others);
    }
    if (made_ == chunks_.size() * kChunk) [[unlikely]] {
      chunks_.push_back(std::make_unique<std::array<Row, kChunk>>());
    }
    return made_++;
  }
  void Free(uint32_t number) { (*this)[number].front().others = std::exchange(free_, number); }
  void Clear() {
    made_ = 0;
    free_ = kNone;
  }

 private:
  static constexpr uint32_t kChunk = 512 / kCells;
  static constexpr uint32_t kNone = UINT32_MAX;

  std::vector<std::unique_ptr<std::array<Row, kChunk>>> chunks_;
  uint32_t made_ = 0;
  uint32_t free_ = kNone;  // The first of a list, which runs through the rows' first cells.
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
    std::apply([](auto&... pools) { (pools.Clear(), ...); }, splits_);
  }

  size_t stored_cells() const {
    return (used_.empty() ? 0 : used_.size()) +
           std::apply([](const auto&... pools) { return (pools.cells() + ...); }, splits_);
  }

  // Replaces each run of equal cells by change(cell, bytes). A run may come in several parts.
  template <typename Change>
  void Update(Range bytes, Change&& change) {
    bytes = bytes.Intersect(bounds_);
    if (bytes.empty()) {
      return;
    }
    if (top_ == nullptr) [[unlikely]] {
      AllocateTop();
    }
    const Range offsets{bytes.begin - bounds_.begin, bytes.end - bounds_.begin};
    used_ = {std::min(used_.begin, offsets.begin / kWidths[kTop]),
             std::max(used_.end, (offsets.end - 1) / kWidths[kTop] + 1)};
    UpdateRow<kTop>(top_.get(), 0, offsets, change);
  }

  // Calls visit(Cell&) for every stored cell that is not empty.
  template <typename Visit>
  void ForEach(Visit&& visit) {
    if (!used_.empty()) {
      VisitRow<kTop>({&top_[used_.begin], used_.size()}, visit);
    }
  }

 private:
  static constexpr int kTop = 3;
  static constexpr std::array<uint64_t, kTop + 1> kWidths = {1, 4, 32,
                                                             1024};  // Of a level's cells.
  // In a cell's first index, says that its second is that of a row on the level below.
  static constexpr uint32_t kSplit = UINT32_MAX;

  template <int kLevel>
  using Pool = RowPool<kWidths[kLevel + 1] / kWidths[kLevel]>;

  struct FreeCells {
    void operator()(Cell* cells) const { std::free(cells); }
  };

  // calloc leaves the pages of a large memory unmapped until they are used.
  void AllocateTop() {
    top_.reset(static_cast<Cell*>(std::calloc(bounds_.size() / kWidths[kTop] + 1, sizeof(Cell))));
    if (top_ == nullptr) {
      throw std::bad_alloc();
    }
  }

  // `row` starts at the offset `origin`.
  template <int kLevel, typename Change>
  void UpdateRow(Cell* row, uint64_t origin, Range offsets, Change& change) {
    constexpr uint64_t kWidth = kWidths[kLevel];
    for (uint64_t offset = offsets.begin; offset < offsets.end;) {
      Cell* const first = &row[(offset - origin) / kWidth];
      const Cell cell = *first;
      if constexpr (kLevel > 0) {
        if (cell.write == kSplit || offset % kWidth != 0 || offsets.end - offset < kWidth) {
          const uint64_t start = offset / kWidth * kWidth;
          const uint64_t stop = std::min(offsets.end, start + kWidth);
          UpdateSplit<kLevel - 1>(*first, start, {offset, stop}, change);
          offset = stop;
          continue;
        }
      }
      Cell* const end = &row[(offsets.end - origin) / kWidth];
      Cell* last = first + 1;
      while (last != end && *last == cell) {
        ++last;
      }
      const uint64_t stop = offset + (last - first) * kWidth;
      const Cell changed = change(cell, Range{bounds_.begin + offset, bounds_.begin + stop});
      if (changed != cell) {
        std::fill(first, last, changed);
      }
      offset = stop;
    }
  }

  // Splits `cell` into a row of kLevel unless it is one, and joins that again if it ends up alike.
  template <int kLevel, typename Change>
  void UpdateSplit(Cell& cell, uint64_t origin, Range offsets, Change& change) {
    Pool<kLevel>& pool = std::get<kLevel>(splits_);
    const Cell whole = cell;
    const uint32_t number = whole.write == kSplit ? whole.others : pool.Take();
    auto& row = pool[number];
    if (whole.write != kSplit) {
      row.fill(whole);
      cell = {kSplit, number};
    }
    UpdateRow<kLevel>(row.data(), origin, offsets, change);
    const Cell part = row[(offsets.begin - origin) / kWidths[kLevel]];
    if (part == row.back() && part == row.front() &&
        std::ranges::all_of(row, [part](Cell other) { return other == part; })) {
      cell = part;
      pool.Free(number);
    }
  }

  template <int kLevel, typename Visit>
  void VisitRow(std::span<Cell> row, Visit& visit) {
    for (Cell& cell : row) {
      if constexpr (kLevel > 0) {
        if (cell.write == kSplit) {
          VisitRow<kLevel - 1>(std::get<kLevel - 1>(splits_)[cell.others], visit);
          continue;
        }
      }
      if (cell != Cell{}) {
        visit(cell);
      }
    }
  }

  Range bounds_;
  std::unique_ptr<Cell[], FreeCells> top_;
  Range used_{UINT64_MAX, 0};  // Of top_.
  std::tuple<Pool<0>, Pool<1>, Pool<2>> splits_;
};

}  // namespace ksan::shadow
