// The instructions that fold each row, or each column, of the valid region of src.
#pragma once

#include "ksan/abi/reduce.h"
#include "ksan/pto/view.h"

namespace ksan::tiles {

// Line i gives the element at `to` + i * `stride` elements. Long lines go through `scratch`.
AICORE inline void ReduceLines(KsanReduceOp op, uint64_t to, uint32_t stride, View from,
                               uint64_t scratch) {
  const uint32_t lanes = kRepeat / from.size;
  for (bool is_last = from.empty(); !is_last;) {
    is_last = from.length <= lanes;
    const uint32_t strips = pto::CeilDivision(from.length, lanes);
    const uint32_t pitch =
        is_last ? stride * from.size : pto::CeilAlignment(strips * from.size, kBlock);
    const View folded = {is_last ? to : scratch, from.lines, strips, pitch, from.size, from.type};
    ForEachStrip(from, lanes, [&](uint32_t line, uint32_t element, uint32_t repeats) {
      const KsanReduce call = {op,
                               KSAN_ONLY_VALUE,
                               from.type,
                               repeats,
                               folded.At(line, element / lanes),
                               pitch / from.size,
                               ByLine(from, line, element)};
      ksan_reduce(&call);
    });
    Barrier();
    from = folded;
    scratch = folded.At(folded.lines, 0);
  }
}

template <KsanLaneOp kOp, typename T>
AICORE inline T Fold(T a, T b) {
  if constexpr (kOp == KSAN_LANE_MAX || kOp == KSAN_LANE_MIN) {
    return (kOp == KSAN_LANE_MAX ? b > a : b < a) ? b : a;
  } else {
    // Integers wrap.
    using Wide = std::conditional_t<std::is_integral_v<T>, uint32_t, T>;
    return static_cast<T>(kOp == KSAN_LANE_ADD ? static_cast<Wide>(a) + static_cast<Wide>(b)
                                               : static_cast<Wide>(a) * static_cast<Wide>(b));
  }
}

template <KsanLaneOp kOp, typename Dst, typename Src, typename Tmp>
AICORE inline void ReduceRows(Dst& dst, Src& src, Tmp& tmp) {
  using T = ElementOf<Src>;
  static_assert(
      Dst::Loc == pto::TileType::Vec && !Dst::isBoxedLayout && (Dst::isRowMajor || Dst::Cols == 1),
      "a row's result goes into a row-major Vec tile, or one of a single column");
  const View from = RowsOf(src);
  if constexpr (!std::is_integral_v<T> && kOp != KSAN_LANE_MUL) {
    constexpr KsanReduceOp kReduce = kOp == KSAN_LANE_ADD   ? KSAN_VCADD
                                     : kOp == KSAN_LANE_MAX ? KSAN_VCMAX
                                                            : KSAN_VCMIN;
    constexpr uint32_t kRowsAtOnce = 128;  // Bounds the scratch.
    for (uint32_t row = 0; row < from.lines; row += kRowsAtOnce) {
      ReduceLines(kReduce, AddressOf(dst, row, 0), Dst::RowStride,
                  from.Part(row, 0, Least(kRowsAtOnce, from.lines - row), from.length),
                  ScratchOf(tmp).address);
    }
  } else if (!from.empty()) {
    OnScalarUnit([&] {
      for (uint32_t row = 0; row < from.lines; ++row) {
        T result = ElementAt<T>(from, row, 0);
        for (uint32_t column = 1; column < from.length; ++column) {
          result = Fold<kOp, T>(result, ElementAt<T>(from, row, column));
        }
        dst.data()[uint64_t{row} * Dst::RowStride] = result;
      }
    });
  }
}

AICORE inline void ReduceColumns(KsanLaneOp op, const View& to, const View& from) {
  const View result = to.Part(0, 0, 1, from.length);
  for (uint32_t row = 0; row < from.lines; ++row) {
    row == 0 ? Copy(result, from) : Binary(op, result, result, from.Line(row));
    Barrier();
  }
}

// Adds neighbours, then their sums, and so on.
AICORE inline void SumColumnsInPairs(const View& to, View from, const View& scratch) {
  for (; from.lines > 1; from = scratch.Part(0, 0, from.lines / 2, from.length)) {
    const View sums = scratch.Like(from);
    for (uint32_t pair = 0; pair < from.lines / 2; ++pair) {
      Binary(KSAN_LANE_ADD, sums.Line(pair), from.Line(2 * pair), from.Line(2 * pair + 1));
      Barrier();
    }
    if (from.lines % 2 != 0) {
      Binary(KSAN_LANE_ADD, sums.Line(0), sums, from.Line(from.lines - 1));
      Barrier();
    }
  }
  ReduceColumns(KSAN_LANE_ADD, to, from);
}

// Calls found(which, index, value) with the first extremum of each row or column.
template <KsanLaneOp kOp, bool kOfRows, typename Src, typename Found>
AICORE inline void FindExtrema(Src& src, Found found) {
  using T = ElementOf<Src>;
  const View from = RowsOf(src);
  const auto at = [&](uint32_t which, uint32_t index) -> T {
    return kOfRows ? ElementAt<T>(from, which, index) : ElementAt<T>(from, index, which);
  };
  OnScalarUnit([&] {
    for (uint32_t which = 0; which < (kOfRows ? from.lines : from.length) && !from.empty();
         ++which) {
      uint32_t best = 0;
      T extremum = at(which, 0);
      for (uint32_t index = 1; index < (kOfRows ? from.length : from.lines); ++index) {
        const T value = at(which, index);
        if (kOp == KSAN_LANE_MAX ? value > extremum : value < extremum) {
          best = index;
          extremum = value;
        }
      }
      found(which, best, extremum);
    }
  });
}

}  // namespace ksan::tiles

#define KSAN_TILE_REDUCTIONS(name, op)                                                  \
  template <typename Dst, typename Src, typename Tmp, KSAN_EVENT_TYPES>                 \
  PTO_INST RecordEvent TROW##name(Dst& dst, Src& src, Tmp& tmp, KSAN_EVENTS) {          \
    KSAN_REQUIRE_TILES(TROW##name, (Dst, Src), KSAN_SIGNED_NUMBERS);                    \
    KSAN_AWAIT_EVENTS;                                                                  \
    ksan::tiles::ReduceRows<op>(dst, src, tmp);                                         \
    return {};                                                                          \
  }                                                                                     \
  template <typename Dst, typename Src, KSAN_EVENT_TYPES>                               \
  PTO_INST RecordEvent TCOL##name(Dst& dst, Src& src, KSAN_EVENTS) {                    \
    KSAN_REQUIRE_TILES(TCOL##name, (Dst, Src), KSAN_SIGNED_NUMBERS);                    \
    KSAN_AWAIT_EVENTS;                                                                  \
    ksan::tiles::ReduceColumns(op, ksan::tiles::RowsOf(dst), ksan::tiles::RowsOf(src)); \
    return {};                                                                          \
  }

// `step` is the stride between results.
#define KSAN_TILE_SEARCH(name, op, of_rows, step)                                                \
  template <typename Index, typename Src, typename Tmp, KSAN_EVENT_TYPES>                        \
  PTO_INST RecordEvent name(Index& dst, Src& src, Tmp& /*tmp*/, KSAN_EVENTS) {                   \
    static_assert(ksan::kIsOneOf<typename Index::DType, int32_t, uint32_t>,                      \
                  #name " gives int32_t or uint32_t");                                           \
    KSAN_AWAIT_EVENTS;                                                                           \
    ksan::tiles::FindExtrema<op, of_rows>(src, [&](uint64_t which, uint32_t index, auto) {       \
      dst.data()[which * Index::step] = index;                                                   \
    });                                                                                          \
    return {};                                                                                   \
  }                                                                                              \
  template <typename Dst, typename Index, typename Src, typename Tmp, KSAN_EVENT_TYPES,          \
            ksan::tiles::IfTile<Tmp> = 0>                                                        \
  PTO_INST RecordEvent name(Dst& dstVal, Index& dstIdx, Src& src, Tmp& /*tmp*/, KSAN_EVENTS) {   \
    KSAN_REQUIRE_TILES(name, (Dst, Src), KSAN_INTEGERS, KSAN_FLOATS);                            \
    KSAN_AWAIT_EVENTS;                                                                           \
    ksan::tiles::FindExtrema<op, of_rows>(src, [&](uint64_t which, uint32_t index, auto value) { \
      dstVal.data()[which * Dst::step] = value;                                                  \
      dstIdx.data()[which * Index::step] = index;                                                \
    });                                                                                          \
    return {};                                                                                   \
  }

namespace pto {

KSAN_TILE_REDUCTIONS(SUM, KSAN_LANE_ADD)
KSAN_TILE_REDUCTIONS(PROD, KSAN_LANE_MUL)
KSAN_TILE_REDUCTIONS(MAX, KSAN_LANE_MAX)
KSAN_TILE_REDUCTIONS(MIN, KSAN_LANE_MIN)
#undef KSAN_TILE_REDUCTIONS

KSAN_TILE_SEARCH(TROWARGMAX, KSAN_LANE_MAX, true, RowStride)
KSAN_TILE_SEARCH(TROWARGMIN, KSAN_LANE_MIN, true, RowStride)
KSAN_TILE_SEARCH(TCOLARGMAX, KSAN_LANE_MAX, false, ColStride)
KSAN_TILE_SEARCH(TCOLARGMIN, KSAN_LANE_MIN, false, ColStride)
#undef KSAN_TILE_SEARCH

template <typename Dst, typename Src, typename Tmp, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TCOLSUM(Dst& dst, Src& src, Tmp& tmp, bool isBinary, KSAN_EVENTS) {
  using namespace ksan::tiles;
  KSAN_REQUIRE_TILES(TCOLSUM, (Dst, Src, Tmp), KSAN_SIGNED_NUMBERS);
  KSAN_AWAIT_EVENTS;
  isBinary ? SumColumnsInPairs(RowsOf(dst), RowsOf(src), RowsOf(tmp))
           : ReduceColumns(KSAN_LANE_ADD, RowsOf(dst), RowsOf(src));
  return {};
}

}  // namespace pto
