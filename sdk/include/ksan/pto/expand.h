// The instructions that spread one value over each row, or one row over all of them.
#pragma once

#include "ksan/abi/rearrange.h"
#include "ksan/pto/elementwise.h"

namespace ksan::tiles {

// Fills a block at `to` with each of `count` values, and so on to a multiple of eight.
AICORE inline void SpreadOverBlocks(uint64_t to, uint64_t from, uint32_t count, uint32_t size) {
  constexpr uint32_t kMostValues = 240 * 8;
  for (uint32_t done = 0; done < count; done += kMostValues) {
    const KsanLaneMove call = {size,
                               pto::CeilDivision(Least(kMostValues, count - done), 8),
                               {to + uint64_t{done} * kBlock, 1, 8},
                               {from + uint64_t{done} * size, 0, 0}};
    ksan_broadcast_lanes(&call);
  }
}

// A source that holds a block for each row, or, as a column-major tile, a value for each.
struct RowOperand {
  View view;
  bool is_column;

  AICORE bool Matches(const View& to) const {
    return !is_column && view.lines == to.lines && view.length == to.length;
  }
};

AICORE inline void WithEachRow(KsanLaneOp op, const View& to, const RowOperand& first,
                               const RowOperand& second, uint64_t scratch) {
  const bool spreads_first = first.is_column || (!first.Matches(to) && second.Matches(to));
  const RowOperand& narrow = spreads_first ? first : second;
  const View& wide = spreads_first ? second.view : first.view;
  const auto apply = [&](uint32_t row, uint32_t rows, uint64_t address, uint32_t pitch) {
    const View blocks = {address, rows, to.length, pitch, to.size, to.type, true};
    const View part = wide.Part(row, 0, rows, to.length);
    Binary(op, to.Part(row, 0, rows, to.length), spreads_first ? blocks : part,
           spreads_first ? part : blocks);
  };
  if (!narrow.is_column) {
    apply(0, to.lines, narrow.view.address, narrow.view.pitch);
    return;
  }
  const uint32_t step = to.lines < 256 ? to.lines : 240;
  for (uint32_t row = 0; row < to.lines; row += step) {
    const uint32_t rows = Least(step, to.lines - row);
    if (row != 0) {
      Barrier();
    }
    SpreadOverBlocks(scratch, narrow.view.At(0, row), rows, to.size);
    Barrier();
    apply(row, rows, scratch, kBlock);
  }
}

template <typename Dst, typename Src0, typename Src1>
AICORE inline void WithEachRow(KsanLaneOp op, Dst& dst, Src0& src0, Src1& src1, uint64_t scratch) {
  static_assert(Src0::isRowMajor || Src1::isRowMajor, "one source must be row-major, as dst is");
  WithEachRow(op, RowsOf(dst), {ViewOf(src0), !Src0::isRowMajor}, {ViewOf(src1), !Src1::isRowMajor},
              scratch);
}

AICORE inline void WithEachColumn(KsanLaneOp op, const View& to, const View& first,
                                  const View& second) {
  if (first.lines < to.lines && second.lines >= to.lines) {
    Binary(op, to, first.FirstLineRepeated(), second);
  } else {
    Binary(op, to, first, second.FirstLineRepeated());
  }
}

template <typename Dst>
AICORE inline void Exponentiate(Dst& dst) {
  Barrier();
  Unary(KSAN_LANE_EXP, RowsOf(dst), RowsOf(dst));
}

template <typename Tile>
inline constexpr bool kIsWhole = Tile::ValidRow == Tile::Rows && Tile::ValidCol == Tile::Cols;

}  // namespace ksan::tiles

// Declares TROWEXPAND##name and TCOLEXPAND##name. `then` follows the operation.
// NOLINTBEGIN(bugprone-macro-parentheses): `head` begins a list of template parameters.
#define KSAN_TILE_EXPAND(head, name, op, then, ...)                                                \
  template <head typename Dst, typename Src0, typename Src1, KSAN_EVENT_TYPES>                     \
  PTO_INST RecordEvent TROWEXPAND##name(Dst& dst, Src0& src0, Src1& src1, KSAN_EVENTS) {           \
    KSAN_REQUIRE_TILES(TROWEXPAND##name, (Dst, Src0, Src1), __VA_ARGS__);                          \
    KSAN_AWAIT_EVENTS;                                                                             \
    ksan::tiles::WithEachRow(op, dst, src0, src1, TMP_UB_OFFSET);                                  \
    then;                                                                                          \
    return {};                                                                                     \
  }                                                                                                \
  template <head typename Dst, typename Src0, typename Src1, typename Tmp, KSAN_EVENT_TYPES,       \
            ksan::tiles::IfTile<Tmp> = 0>                                                          \
  PTO_INST RecordEvent TROWEXPAND##name(Dst& dst, Src0& src0, Src1& src1, Tmp& tmp, KSAN_EVENTS) { \
    KSAN_REQUIRE_TILES(TROWEXPAND##name, (Dst, Src0, Src1), __VA_ARGS__);                          \
    KSAN_AWAIT_EVENTS;                                                                             \
    ksan::tiles::WithEachRow(op, dst, src0, src1, ksan::tiles::ScratchOf(tmp).address);            \
    then;                                                                                          \
    return {};                                                                                     \
  }                                                                                                \
  template <head typename Dst, typename Src0, typename Src1, KSAN_EVENT_TYPES>                     \
  PTO_INST RecordEvent TCOLEXPAND##name(Dst& dst, Src0& src0, Src1& src1, KSAN_EVENTS) {           \
    KSAN_TILE_BODY(TCOLEXPAND##name, (Dst, Src0, Src1), (__VA_ARGS__),                             \
                   WithEachColumn(op, to, a, RowsOf(src1));                                        \
                   then);                                                                          \
  }
// NOLINTEND(bugprone-macro-parentheses)

namespace pto {

KSAN_TILE_EXPAND(KSAN_PLAIN, ADD, KSAN_LANE_ADD, , KSAN_SIGNED_NUMBERS)
KSAN_TILE_EXPAND(KSAN_PLAIN, SUB, KSAN_LANE_SUB, , KSAN_SIGNED_NUMBERS)
KSAN_TILE_EXPAND(KSAN_PLAIN, MUL, KSAN_LANE_MUL, , KSAN_SIGNED_NUMBERS)
KSAN_TILE_EXPAND(KSAN_PLAIN, MAX, KSAN_LANE_MAX, , KSAN_SIGNED_NUMBERS)
KSAN_TILE_EXPAND(KSAN_PLAIN, MIN, KSAN_LANE_MIN, , KSAN_SIGNED_NUMBERS)
KSAN_TILE_EXPAND(KSAN_PRECISE(Div), DIV, KSAN_LANE_DIV, , KSAN_FLOATS)
KSAN_TILE_EXPAND(KSAN_PLAIN, EXPDIF, KSAN_LANE_SUB, ksan::tiles::Exponentiate(dst), KSAN_FLOATS)
#undef KSAN_TILE_EXPAND

KSAN_TILE_UNARY(KSAN_PLAIN, TCOLEXPAND, (KSAN_TILE_ELEMENTS), Copy(to, a.FirstLineRepeated()))

template <typename Dst, typename Src, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TROWEXPAND(Dst& dst, Src& src, KSAN_EVENTS) {
  using namespace ksan::tiles;
  using T = ElementOf<Dst>;
  KSAN_REQUIRE_TILES(TROWEXPAND, (Dst, Src), KSAN_TILE_ELEMENTS);
  KSAN_AWAIT_EVENTS;
  const View to = RowsOf(dst);
  const View from = ViewOf(src);
  // The vector unit can spread packed values over blocks. Anything else passes through a scalar.
  constexpr bool kIsPacked =
      Src::Numel == Dst::Rows && (Src::isRowMajor ? Src::Rows : Src::Cols) == 1;
  if constexpr (kIsPacked && kIsWhole<Dst> && kIsWhole<Src> && sizeof(T) > 1 &&
                Dst::Cols * sizeof(T) == kBlock) {
    SpreadOverBlocks(to.address, from.address, to.lines, sizeof(T));
  } else if (!to.empty() && !from.empty()) {
    for (uint32_t row = 0; row < to.lines; ++row) {
      T value = {};
      OnScalarUnit([&] { value = src.data()[uint64_t{row} * Src::RowStride]; });
      Fill(to.Line(row), ksan::BitsOf(value));
    }
  }
  return {};
}

}  // namespace pto
