// The instructions that write constants, padding and sequences.
#pragma once

#include <limits>

#include "ksan/intrinsics/cube_load.h"
#include "ksan/pto/view.h"

namespace ksan::tiles {

template <typename T, pto::PadValue kPad>
AICORE inline uint32_t PadBits() {
  constexpr bool kIsMax = kPad == pto::PadValue::Max;
  if constexpr (kPad >= pto::PadValue::CustomBase) {
    constexpr auto kBits = static_cast<uint32_t>(kPad);
    // A float that was given for a narrower type is converted.
    if constexpr (sizeof(T) < sizeof(float) && kBits > UINT16_MAX) {
      return BitsOf(static_cast<T>(__builtin_bit_cast(float, kBits)));
    }
    return kBits;
  } else if constexpr (!kIsMax && kPad != pto::PadValue::Min) {
    return 0;
  } else if constexpr (std::is_integral_v<T>) {
    return BitsOf(kIsMax ? std::numeric_limits<T>::max() : std::numeric_limits<T>::min());
  } else {
    return BitsOf(static_cast<T>(kIsMax ? __builtin_inff() : -__builtin_inff()));
  }
}

// Fills each line from its element `first` on, which may lie inside a block.
AICORE inline void FillFrom(const View& to, uint32_t first, uint32_t bits) {
  if (first >= to.length) {
    return;
  }
  if (to.size == 1) {
    if (first % 2 != 0) {
      OnScalarUnit([&] {
        for (uint32_t line = 0; line < to.lines; ++line) {
          ElementAt<uint8_t>(to, line, first) = bits;
        }
      });
    }
    FillFrom(to.AsHalfWords(), (first + 1) / 2, bits * 0x101);
    return;
  }
  const uint32_t per_block = kBlock / to.size;
  const uint32_t end = Least(pto::CeilAlignment(first, per_block), to.length);
  if (end != first) {
    const uint32_t start = first - first % per_block;
    const View block = to.Part(0, start, to.lines, end - start);
    ForEachStrip(block, per_block, [&](uint32_t line, uint32_t element, uint32_t repeats) {
      KsanElementwise call = Describe(KSAN_LANE_DUPLICATE, to, to, 0, bits);
      call.repeats = repeats;
      call.result = ByLine(block, line, element);
      set_vector_mask(0, (uint64_t{1} << block.length) - (uint64_t{1} << (first - start)));
      ksan_elementwise(&call);
    });
    Barrier();
  }
  Fill(to.Part(0, end, to.lines, to.length - end), bits);
}

// `to` has the tile's whole lines. `padded` is where the source's own padding ends.
AICORE inline void Pad(const View& to, const View& from, uint32_t padded, uint32_t bits) {
  const uint32_t lines = Least(to.lines, from.lines);
  if (to.address != from.address) {
    Copy(to.Part(0, 0, lines, Least(to.length, from.length)), from);
    if (from.length * from.size % kBlock != 0) {
      Barrier();
    }
  }
  FillFrom(to.Part(0, 0, lines, to.length), padded, bits);
  if (padded < to.length) {
    Barrier();
  }
  Fill(to.Part(lines, 0, to.lines - lines, to.length), bits);
}

template <pto::TFillPadMode kMode, typename Dst, typename Src>
AICORE inline void PadVector(Dst& dst, Src& src) {
  using T = ElementOf<Dst>;
  static_assert(Dst::PadVal != pto::PadValue::Null, "TFILLPAD needs a dst with a PadValue");
  static_assert(sizeof(T) == sizeof(ElementOf<Src>) && sizeof(T) <= 4,
                "TFILLPAD takes two tiles whose elements have the same 1, 2 or 4 bytes");
  static_assert(kMode == pto::TFillPadMode::Expand
                    ? Dst::Rows >= Src::Rows && Dst::Cols >= Src::Cols
                    : Dst::Rows == Src::Rows && Dst::Cols == Src::Cols,
                "TFILLPAD takes two tiles of one shape, and TFILLPAD_EXPAND a dst that is larger");
  View to = RowsOf(dst);
  to.length = Dst::Cols;
  const View from = RowsOf(src);
  constexpr bool kIsInPlace = kMode == pto::TFillPadMode::InPlace;
  if (kIsInPlace && to.address != from.address) {
    ksan_invalid_parameter("to pad in place, dst and src must be the same memory");
  }
  // TLOAD has padded each row's last block, and may still be writing it.
  const bool is_partly_padded = kIsInPlace && Dst::PadVal == Src::PadVal;
  Pad(to, from, is_partly_padded ? pto::CeilAlignment(from.length, kBlock / to.size) : from.length,
      PadBits<T, Dst::PadVal>());
}

}  // namespace ksan::tiles

namespace pto {

template <typename Dst, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TEXPANDS(Dst& dst, typename Dst::DType scalar, KSAN_EVENTS) {
  using namespace ksan::tiles;
  KSAN_REQUIRE_TILES(TEXPANDS, (Dst), KSAN_TILE_ELEMENTS);
  KSAN_AWAIT_EVENTS;
  if constexpr (Dst::Loc == TileType::Mat) {
    ksan_cube_fill(KSAN_L1, AddressOf(dst), 1, kBytesOf<Dst> / kBlock, 0,
                   ksan::RepeatedBits(scalar));
  } else {
    Fill(ViewOf(dst), ksan::BitsOf(scalar));
  }
  return {};
}

template <TFillPadMode kMode = TFillPadMode::Normal, typename Dst, typename Src, KSAN_EVENT_TYPES,
          std::enable_if_t<Dst::Loc == TileType::Vec, int> = 0>
PTO_INST RecordEvent TFILLPAD(Dst& dst, Src& src, KSAN_EVENTS) {
  KSAN_AWAIT_EVENTS;
  ksan::tiles::PadVector<kMode>(dst, src);
  return {};
}

template <typename Dst, PadValue kPad = PadValue::Zero, KSAN_EVENT_TYPES,
          std::enable_if_t<Dst::Loc == TileType::Mat, int> = 0>
PTO_INST RecordEvent TFILLPAD(Dst& dst, Dst& src, KSAN_EVENTS) {
  using namespace ksan::tiles;
  static_assert(kIsNz<Dst> && kPad <= PadValue::Zero, "a Mat tile is padded as NZ, with zeros");
  KSAN_AWAIT_EVENTS;
  const uint32_t rows = Least(src.GetValidRow(), Dst::Rows);
  const uint32_t bands = CeilDivision(Least(src.GetValidCol(), Dst::Cols), Dst::InnerCols);
  constexpr uint32_t kBands = Dst::Cols / Dst::InnerCols;
  if (rows < Dst::Rows) {
    ksan_cube_fill(KSAN_L1, AddressOf(dst) + rows * kBlock, bands, Dst::Rows - rows, rows, 0);
  }
  if (bands < kBands) {
    ksan_cube_fill(KSAN_L1, AddressOf(dst, 0, bands * Dst::InnerCols), kBands - bands, Dst::Rows, 0,
                   0);
  }
  return {};
}

template <typename Dst, typename Src, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TFILLPAD_INPLACE(Dst& dst, Src& src, KSAN_EVENTS) {
  return TFILLPAD<TFillPadMode::InPlace>(dst, src, events...);
}

template <typename Dst, typename Src, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TFILLPAD_EXPAND(Dst& dst, Src& src, KSAN_EVENTS) {
  return TFILLPAD<TFillPadMode::Expand>(dst, src, events...);
}

// The scalar unit writes the sequence.
template <typename Dst, typename T, int kDescends, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TCI(Dst& dst, T start, KSAN_EVENTS) {
  KSAN_REQUIRE_TILES(TCI, (Dst), KSAN_FILL_TYPES);
  static_assert(std::is_same_v<T, typename Dst::DType> && Dst::Rows == 1,
                "TCI takes a tile of one row, and a start of its element type");
  KSAN_AWAIT_EVENTS;
  const ksan::tiles::View to = ksan::tiles::RowsOf(dst);
  for (int64_t column = 0; column < to.length; ++column) {
    dst.data()[column] = static_cast<T>(kDescends != 0 ? start - column : start + column);
  }
  return {};
}

// With a tmp tile, the sequence is the vector unit's work.
template <typename Dst, typename Tmp, typename T, int kDescends, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TCI(Dst& dst, T start, Tmp& /*tmp*/, KSAN_EVENTS) {
  KSAN_AWAIT_EVENTS;
  ksan::tiles::OnScalarUnit([&] { TCI<Dst, T, kDescends>(dst, start); });
  return {};
}

template <typename Dst, int kIsUpper, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TTRI(Dst& dst, int diagonal, KSAN_EVENTS) {
  using namespace ksan::tiles;
  KSAN_REQUIRE_TILES(TTRI, (Dst), KSAN_INTEGERS, KSAN_FLOATS);
  static_assert(kIsUpper == 0 || kIsUpper == 1, "a triangle is lower (0) or upper (1)");
  KSAN_AWAIT_EVENTS;
  const View to = RowsOf(dst);
  const uint32_t one = ksan::BitsOf<ElementOf<Dst>>(1);
  Fill(to, kIsUpper != 0 ? 0 : one);
  Barrier();
  for (uint32_t row = 0; row < to.lines; ++row) {
    const int64_t edge = int64_t{row} + diagonal + (kIsUpper != 0 ? 0 : 1);
    FillFrom(to.Line(row), edge < 0 ? 0 : edge, kIsUpper != 0 ? one : 0);
  }
  Barrier();
  return {};
}

}  // namespace pto
