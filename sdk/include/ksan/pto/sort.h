// The instructions that order records of a score and an index by falling score.
#pragma once

#include "ksan/abi/sort.h"
#include "ksan/pto/fill.h"

namespace pto {

struct MrgSortExecutedNumList {
  uint16_t mrgSortList0;
  uint16_t mrgSortList1;
  uint16_t mrgSortList2;
  uint16_t mrgSortList3;
};

}  // namespace pto

namespace ksan::tiles {

constexpr uint32_t kRecordBytes = 8;
constexpr uint32_t kSortedAtOnce = 32;

// `scores` and `indices` are one line each.
AICORE inline void SortGroups(uint64_t to, const View& scores, const View& indices) {
  const uint32_t groups = scores.length / kSortedAtOnce;
  for (uint32_t done = 0; done < groups; done += pto::REPEAT_MAX) {
    const uint64_t first = done * kSortedAtOnce;
    const KsanSort call = {scores.type, Least(pto::REPEAT_MAX, groups - done),
                           to + first * kRecordBytes, scores.At(0, first), indices.At(0, first)};
    ksan_sort(&call);
  }
}

// A last group that is not full is padded in `scratch`, so that the padding sorts to its end.
AICORE inline void SortRows(const View& to, const View& scores, const View& all_indices,
                            const View* scratch, uint32_t lowest) {
  const View indices = all_indices.lines == 1 ? all_indices.FirstLineRepeated() : all_indices;
  const uint32_t tail = scores.length % kSortedAtOnce;
  const uint32_t whole = scores.length - tail;
  if (tail != 0 && scratch == nullptr) {
    ksan_invalid_parameter("without a tmp tile, the valid columns must be a multiple of 32");
  }
  for (uint32_t row = 0; row < scores.lines; ++row) {
    SortGroups(to.At(row, 0), scores.Line(row), indices.Line(row));
    Barrier();
    if (tail != 0 && scratch != nullptr) {
      const View group = scratch->Part(0, 0, 1, kSortedAtOnce);
      Copy(group.Part(0, 0, 1, tail), scores.Part(row, whole, 1, tail));
      Barrier();
      FillFrom(group, tail, lowest);
      Barrier();
      SortGroups(to.At(row, 0) + whole * kRecordBytes, group, indices.Part(row, whole, 1, tail));
      Barrier();
    }
  }
}

template <bool kStops, typename Dst, typename Tmp, typename... Lists>
AICORE inline void Merge(Dst& dst, pto::MrgSortExecutedNumList& taken, Tmp& tmp, Lists&... lists) {
  KSAN_REQUIRE_TILES(TMRGSORT, (Dst, Tmp, Lists...), KSAN_FLOATS);
  static_assert(Dst::Rows == 1 && Tmp::Rows == 1 && ((Lists::Rows == 1) && ...),
                "TMRGSORT takes tiles of one row");
  const View to = RowsOf(dst);
  const KsanMerge call = {to.type,
                          1,
                          AddressOf(tmp),
                          {AddressOf(lists)...},
                          {static_cast<uint16_t>(lists.GetValidCol() * to.size / kRecordBytes)...},
                          (1 << sizeof...(Lists)) - 1,
                          kStops};
  ksan_merge(&call);
  if constexpr (kStops) {
    Handshake(PIPE_V, PIPE_S);
    taken = __builtin_bit_cast(pto::MrgSortExecutedNumList, ksan_get_merge_counts());
  }
  Barrier();
  Copy(to, RowsOf(tmp));
}

}  // namespace ksan::tiles

namespace pto {

template <typename Dst, typename Src, typename Index, typename... Tmp>
PTO_INST RecordEvent TSORT32(Dst& dst, Src& src, Index& idx, Tmp&... tmp) {
  using namespace ksan::tiles;
  KSAN_REQUIRE_TILES(TSORT32, (Dst, Src, Tmp...), KSAN_FLOATS);
  static_assert(ksan::kIsOneOf<ElementOf<Index>, uint32_t>, "TSORT32 takes indices of uint32_t");
  const View scratch[] = {RowsOf(tmp)..., {}};
  SortRows(RowsOf(dst), RowsOf(src), RowsOf(idx), sizeof...(Tmp) != 0 ? scratch : nullptr,
           PadBits<ElementOf<Dst>, PadValue::Min>());
  return {};
}

template <typename Dst, typename Src, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TMRGSORT(Dst& dst, Src& src, uint32_t blockLen, KSAN_EVENTS) {
  using namespace ksan::tiles;
  KSAN_REQUIRE_TILES(TMRGSORT, (Dst, Src), KSAN_FLOATS);
  static_assert(Dst::Rows == 1 && Src::Rows == 1, "TMRGSORT takes tiles of one row");
  KSAN_AWAIT_EVENTS;
  const View from = RowsOf(src);
  if (blockLen == 0 || blockLen % 64 != 0 || from.length % (uint64_t{blockLen} * 4) != 0) {
    ksan_invalid_parameter(
        "blockLen must be a multiple of 64, and the valid columns a multiple of 4 * blockLen");
    return {};
  }
  KsanMerge call = {from.type, from.length / blockLen / 4, AddressOf(dst), {}, {}, 0b1111, 0};
  ksan::CheckRange("the number of merges", call.repeats, 1, REPEAT_MAX);
  for (uint32_t list = 0; list < 4; ++list) {
    call.lists[list] = from.At(0, list * blockLen);
    call.lengths[list] = blockLen * from.size / kRecordBytes;
  }
  ksan_merge(&call);
  return {};
}

template <typename Dst, typename Tmp, typename Src0, typename Src1, bool kStops, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TMRGSORT(Dst& dst, MrgSortExecutedNumList& executedNumList, Tmp& tmp,
                              Src0& src0, Src1& src1, KSAN_EVENTS) {
  KSAN_AWAIT_EVENTS;
  ksan::tiles::Merge<kStops>(dst, executedNumList, tmp, src0, src1);
  return {};
}

template <typename Dst, typename Tmp, typename Src0, typename Src1, typename Src2, bool kStops,
          KSAN_EVENT_TYPES>
PTO_INST RecordEvent TMRGSORT(Dst& dst, MrgSortExecutedNumList& executedNumList, Tmp& tmp,
                              Src0& src0, Src1& src1, Src2& src2, KSAN_EVENTS) {
  KSAN_AWAIT_EVENTS;
  ksan::tiles::Merge<kStops>(dst, executedNumList, tmp, src0, src1, src2);
  return {};
}

template <typename Dst, typename Tmp, typename Src0, typename Src1, typename Src2, typename Src3,
          bool kStops, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TMRGSORT(Dst& dst, MrgSortExecutedNumList& executedNumList, Tmp& tmp,
                              Src0& src0, Src1& src1, Src2& src2, Src3& src3, KSAN_EVENTS) {
  KSAN_AWAIT_EVENTS;
  ksan::tiles::Merge<kStops>(dst, executedNumList, tmp, src0, src1, src2, src3);
  return {};
}

}  // namespace pto
