// Comparisons and selections. Each row of a mask tile holds one bit for each element of a row.
#pragma once

#include "ksan/pto/view.h"

namespace ksan::tiles {

// The vector unit compares whole repeats, so it reads on past a short row.
AICORE inline void Compare(pto::CmpMode mode, const View& mask, const View& first,
                           const View* second, uint32_t scalar) {
  constexpr KsanLaneOp kOps[] = {KSAN_LANE_EQ, KSAN_LANE_NE, KSAN_LANE_LT,
                                 KSAN_LANE_LE, KSAN_LANE_GT, KSAN_LANE_GE};
  // Leaves the next call's result aligned.
  constexpr uint32_t kMostRepeats = 240;
  const bool is_integer = first.type == KSAN_I32;
  if (is_integer && mode != pto::CmpMode::EQ && mode != pto::CmpMode::NE) {
    ksan_invalid_parameter("int32_t tiles can be compared only with CmpMode::EQ or CmpMode::NE");
  }
  KsanElementwise call = Describe(is_integer ? KSAN_LANE_EQ : kOps[static_cast<int>(mode)], mask,
                                  first, second != nullptr ? 2 : 1, scalar);
  call.result_type = KSAN_U8;
  const uint32_t lanes = kRepeat / first.size;
  const uint32_t repeats = pto::CeilDivision(first.length, lanes);
  for (uint32_t line = 0; line < first.lines; ++line) {
    for (uint32_t done = 0; done < repeats; done += kMostRepeats) {
      const uint32_t element = done * lanes;
      call.repeats = Least(kMostRepeats, repeats - done);
      call.result = {mask.At(line, 0) + element / 8, 1, 8};
      call.sources[0] = {first.At(line, element), 1, 8};
      call.sources[1] = {second != nullptr ? second->At(line, element) : 0, 1, 8};
      ksan_compare(&call);
    }
  }
  if (is_integer && mode == pto::CmpMode::NE) {
    const View bits = {mask.address, first.lines, repeats * lanes / 16, mask.pitch, 2, KSAN_U16};
    Barrier();
    Unary(KSAN_LANE_NOT, bits, bits);
  }
}

AICORE inline void CompareWithScalar(pto::CmpMode mode, const View& mask, const View& from,
                                     uint32_t bits) {
  Compare(mode, mask, from, nullptr, bits);
}

// The compare-mask register can be loaded only from UB.
AICORE inline void LoadCompareMask(uint64_t scratch, uint32_t value) {
  Fill({scratch, 1, 4, 0, sizeof(value), KSAN_U32}, value);
  Barrier();
  ksan_load_compare_mask(scratch);
  Barrier();
}

AICORE inline void SelectLine(KsanSelectMode mode, const View& to, const View& first,
                              uint64_t second) {
  KsanElementwise call = Describe(KSAN_LANE_SELECT, to, to, 2);
  call.result = {to.address, 1, 8};
  call.sources[0] = {first.address, 1, 8};
  call.sources[1] = {second, 1, 8};
  ksan_begin_counted_mask(to.length);
  ksan_select(&call, mode);
  ksan_end_counted_mask();
}

AICORE inline void Select(const View& to, const View& mask, const View& first, const View& second,
                          uint64_t scratch) {
  for (uint32_t line = 0; line < to.lines; ++line) {
    LoadCompareMask(scratch, mask.At(line, 0));
    SelectLine(KSAN_SELECT_ADDRESS, to.Line(line), first.Line(line), second.At(line, 0));
  }
}

template <typename Src>
AICORE inline void RequireComparable() {
  static_assert(kIsOneOf<ElementOf<Src>, int32_t, half, float>,
                "ksan compares tiles of int32_t, half or float");
}

}  // namespace ksan::tiles

namespace pto {

template <typename Dst, typename Src0, typename Src1, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TCMP(Dst& dst, Src0& src0, Src1& src1, CmpMode mode, KSAN_EVENTS) {
  using namespace ksan::tiles;
  static_assert(kShareElement<Src0, Src1>, "TCMP takes sources of one element type");
  RequireComparable<Src0>();
  KSAN_AWAIT_EVENTS;
  const View second = RowsOf(src1);
  Compare(mode, RowsOf(dst), RowsOf(src0), &second, 0);
  return {};
}

template <typename Dst, typename Src, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TCMPS(Dst& dst, Src& src0, typename Src::DType scalar, CmpMode mode,
                           KSAN_EVENTS) {
  using namespace ksan::tiles;
  RequireComparable<Src>();
  KSAN_AWAIT_EVENTS;
  CompareWithScalar(mode, RowsOf(dst), RowsOf(src0), ksan::BitsOf(scalar));
  return {};
}

template <typename Dst, typename Src0, typename Src1, KSAN_EVENT_TYPES,
          ksan::tiles::IfTile<Src1> = 0>
PTO_INST RecordEvent TCMPS(Dst& dst, Src0& src0, Src1& src1, CmpMode mode, KSAN_EVENTS) {
  KSAN_AWAIT_EVENTS;
  ksan::tiles::Handshake(PIPE_V, PIPE_S);
  ksan::tiles::Handshake(PIPE_MTE2, PIPE_S);
  return TCMPS(dst, src0, src1.GetValue(0), mode);
}

template <typename Dst, typename Mask, typename Tmp, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TSEL(Dst& dst, Mask& selMask, Dst& src0, Dst& src1, Tmp& tmp, KSAN_EVENTS) {
  using namespace ksan::tiles;
  KSAN_REQUIRE_TILES(TSEL, (Dst), KSAN_FILL_TYPES);
  KSAN_AWAIT_EVENTS;
  Select(RowsOf(dst), RowsOf(selMask), RowsOf(src0), RowsOf(src1), ScratchOf(tmp).address);
  return {};
}

template <typename Dst, typename Mask, typename Src, typename Tmp, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TSELS(Dst& dst, Mask& mask, Src& src, Tmp& tmp, typename Src::DType scalar,
                           KSAN_EVENTS) {
  using namespace ksan::tiles;
  KSAN_REQUIRE_TILES(TSELS, (Dst, Src), KSAN_FILL_TYPES);
  KSAN_AWAIT_EVENTS;
  Handshake(PIPE_S, PIPE_V);
  LoadCompareMask(ScratchOf(tmp).address, ksan::BitsOf(scalar));
  const View to = RowsOf(dst);
  for (uint32_t row = 0; row < to.lines; ++row) {
    SelectLine(KSAN_SELECT_SCALAR, to.Line(row), RowsOf(src).Line(row), RowsOf(mask).At(row, 0));
  }
  return {};
}

}  // namespace pto
