// TGATHER, by index and by pattern.
#pragma once

#include "ksan/abi/rearrange.h"
#include "ksan/pto/view.h"

namespace ksan::tiles {

// An index counts elements from the start of the source.
AICORE inline void Gather(const View& to, uint64_t source, View indices, View offsets) {
  indices.type = offsets.type = KSAN_I32;
  for (uint32_t row = 0; row < to.lines && !to.empty(); ++row) {
    const View line = offsets.Like(to).Line(row);
    Unary(KSAN_LANE_MUL, line, indices.Line(row), to.size);
    Barrier();
    const KsanGather call = {to.size, 1, {to.At(row, 0), 1, 8}, source, line.address};
    ksan_begin_counted_mask(to.length);
    ksan_gather(&call);
    ksan_end_counted_mask();
  }
}

// The chosen elements of all rows follow each other without a gap.
AICORE inline void GatherPattern(uint64_t to, const View& from, pto::MaskPattern pattern) {
  const KsanCompress call = {
      from.size, from.lines, to, ByLine(from, 0, 0), static_cast<uint32_t>(pattern), 0, 0};
  ksan_begin_counted_mask(from.length);
  ksan_compress(&call);
  ksan_end_counted_mask();
}

}  // namespace ksan::tiles

namespace pto {

template <typename Dst, typename Src, typename Index, typename Tmp, KSAN_EVENT_TYPES,
          ksan::tiles::IfTile<Tmp> = 0>
PTO_INST RecordEvent TGATHER(Dst& dst, Src& src0, Index& src1, Tmp& tmp, KSAN_EVENTS) {
  using namespace ksan::tiles;
  KSAN_REQUIRE_TILES(TGATHER, (Dst, Src), KSAN_FILL_TYPES);
  static_assert(ksan::kIsOneOf<ElementOf<Index>, int32_t, uint32_t> && kShareElement<Index, Tmp>,
                "TGATHER takes indices and a tmp tile of int32_t or uint32_t");
  KSAN_AWAIT_EVENTS;
  // Offsets fit in dst itself if they are as wide as its elements.
  const View to = RowsOf(dst);
  InPieces(to, RowsOf(src1), to, [&](const View& part, const View& indices, const View&) {
    Gather(part, ViewOf(src0).address, indices, to.size == sizeof(int32_t) ? part : ScratchOf(tmp));
  });
  return {};
}

template <typename Dst, typename Src, MaskPattern kPattern = MaskPattern::P1111, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TGATHER(Dst& dst, Src& src, KSAN_EVENTS) {
  using namespace ksan::tiles;
  constexpr size_t kSize = sizeof(ElementOf<Src>);
  static_assert(sizeof(ElementOf<Dst>) == kSize && (kSize == 2 || kSize == 4),
                "TGATHER takes two tiles whose elements both have 2 bytes or 4");
  KSAN_AWAIT_EVENTS;
  GatherPattern(RowsOf(dst).address, RowsOf(src), kPattern);
  return {};
}

}  // namespace pto
