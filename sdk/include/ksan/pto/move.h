// TMOV and TEXTRACT, which copy a tile, or a window of one, to another tile.
#pragma once

#include "ksan/abi/cube_with_ub.h"
#include "ksan/intrinsics/cube_load.h"
#include "ksan/pto/accumulator.h"
#include "ksan/pto/lanewise.h"

namespace ksan::tiles {

constexpr uint32_t kFractal = pto::CUBE_BLOCK_SIZE;

// A window of an NZ or ZN tile in L1, on its way to L0A or L0B.
struct OperandLoad {
  KsanSpace space;
  uint64_t to;
  uint64_t from;  // The whole tile.
  uint32_t size;
  bool is_from_nz;
  uint32_t band_lines;  // The source's rows if it is NZ, or else its columns.
  uint32_t line_length;
  uint32_t row;
  uint32_t column;
  uint32_t rows;
  uint32_t columns;

  AICORE uint32_t c0() const { return kBlock / size; }
  AICORE bool is_left() const { return space == KSAN_L0A; }
  AICORE bool transposes() const { return is_from_nz != is_left(); }

  AICORE uint64_t SourceOf(uint32_t at_row, uint32_t at_column) const {
    const uint64_t line = is_from_nz ? row + at_row : column + at_column;
    const uint64_t along = is_from_nz ? column + at_column : row + at_row;
    return from + (along / c0() * band_lines + line) * kBlock;
  }

  // In each band of the result's rows, fractals or transposed squares follow one another.
  AICORE void LoadSquares() const {
    const uint32_t high = transposes() || !is_left() ? c0() : 16;
    const uint32_t wide = transposes() || is_left() ? c0() : 16;
    const uint32_t across = pto::CeilDivision(columns, wide);
    const uint32_t fractals = high * wide * size / kFractal;
    const bool is_nz = is_left() && kIs950;
    for (uint32_t band = 0; band * high < rows; ++band) {
      const uint64_t first = SourceOf(band * high, 0);
      KsanFractalLoad load = {};
      load.destination = to + uint64_t{band} * (is_nz ? 1 : across) * fractals * kFractal;
      load.source = first;
      load.to = space;
      load.from = KSAN_L1;
      load.repeats = across;
      load.source_stride = (SourceOf(band * high, wide) - first) / (fractals * kFractal);
      load.destination_gap = is_nz ? rows / 16 - 1 : is_left() ? 0 : fractals - 1;
      load.fractal_gap = is_left() && !is_nz && fractals > 1 ? across - 1 : 0;
      load.transposed_bits = transposes() ? size * 8 : 0;
      ksan_cube_load(&load);
    }
  }

  // On dav-3510 both factors have a band of fractals for each block of k, which counts the lines.
  AICORE void LoadSplitSquares() const {
    const uint32_t across = (is_left() ? rows : columns) / 16;
    for (uint32_t k = 0; k < (is_left() ? columns : rows); k += 16) {
      KsanFractalLoad load = {};
      load.destination = to + uint64_t{k} / c0() * across * kFractal;
      load.source = is_left() ? SourceOf(0, k) : SourceOf(k, 0);
      load.to = space;
      load.from = KSAN_L1;
      load.repeats = across;
      load.source_stride = band_lines / c0();
      load.fractal_gap = across - 1;
      load.transposed_bits = size * 8;
      ksan_cube_load_split_squares(&load, band_lines * kBlock);
    }
  }

  // On dav-2201 only the load of a feature map's windows can transpose 32-bit elements of an NZ
  // tile.
  AICORE void LoadAsWindows() const {
    constexpr uint64_t kOneRow = 1 << 16;
    is_left() ? set_fmatrix(kOneRow | band_lines) : set_fmatrix_b(kOneRow | band_lines);
    KsanWindowLoad load = {to, from, space, size * 8, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 0, 0};
    load.channels = line_length;
    load.rows = is_from_nz ? rows : columns;
    load.columns = is_from_nz ? columns : rows;
    load.first_row = is_from_nz ? row : column;
    load.first_column = is_from_nz ? column : row;
    load.transposes = is_left();
    load.uses_right_map = !is_left();
    ksan_cube_load_windows(&load);
  }

  AICORE void Issue() const {
    if ((is_from_nz ? row : column) % 16 != 0 || (is_from_nz ? column : row) % c0() != 0) {
      ksan_invalid_parameter("a window of a Mat tile must start at the corner of a box");
    }
    if (transposes() && size == 4) {
      kIs950 ? LoadSplitSquares() : LoadAsWindows();
    } else {
      LoadSquares();
    }
  }
};

template <typename Dst, typename Src>
AICORE inline void LoadOperand(Dst& dst, Src& src, uint32_t row, uint32_t column) {
  KSAN_REQUIRE_TILES(a move to L0, (Dst, Src), int8_t, half, bfloat16_t, float);
  static_assert(kIsNz<Src> || kIsZn<Src>, "a move to L0 takes a Mat tile that is NZ or ZN");
  constexpr bool kIsLeft = Dst::Loc == pto::TileType::Left;
  static_assert(kIsLeft ? Dst::isRowMajor != kIs950 && Dst::isInnerRowMajor : kIsZn<Dst>,
                "a move to L0 takes a dst in the layout of TileLeft or TileRight");
  uint32_t rows = Dst::Rows;
  uint32_t columns = Dst::Cols;
  if constexpr (Dst::Compact == pto::CompactMode::Normal) {
    const uint32_t k_unit = dst.GetKAligned() && Dst::InnerCols < 16 ? 16 : Dst::InnerCols;
    rows = pto::CeilAlignment(dst.GetValidRow(), Dst::InnerRows);
    columns = pto::CeilAlignment(dst.GetValidCol(), k_unit);
  }
  OperandLoad{kIsLeft ? KSAN_L0A : KSAN_L0B,
              AddressOf(dst),
              AddressOf(src),
              sizeof(ElementOf<Dst>),
              kIsNz<Src>,
              kIsNz<Src> ? Src::Rows : Src::Cols,
              kIsNz<Src> ? Src::Cols : Src::Rows,
              row,
              column,
              rows,
              columns}
      .Issue();
}

template <typename Dst, typename Src>
AICORE inline void LoadBias(Dst& dst, Src& src) {
  using From = ElementOf<Src>;
  constexpr uint32_t kUnit = 64;
  constexpr bool kWidens = std::is_same_v<From, half>;
  static_assert(kWidens ? std::is_same_v<ElementOf<Dst>, float>
                        : kShareElement<Dst, Src> && kIsOneOf<From, int32_t, float>,
                "a Bias tile takes int32_t from int32_t, or float from float or half");
  static_assert(Src::Rows == 1 && kBytesOf<Src> % kUnit == 0,
                "a bias is one row of a multiple of 64 bytes");
  CubeCopy(KSAN_BT, AddressOf(dst), AddressOf(src), 1, kBytesOf<Src> / kUnit, 0, 0, KSAN_F32,
           kWidens ? KSAN_F16 : KSAN_F32);
}

template <typename Dst, typename Src>
AICORE inline void CopyWindow(Dst& dst, Src& src, uint32_t row, uint32_t column, bool is_whole) {
  using T = ElementOf<Dst>;
  static_assert(sizeof(T) == sizeof(ElementOf<Src>) && Dst::isRowMajor == Src::isRowMajor,
                "a move within UB takes two tiles of one layout and one size of element");
  View to = ViewOf(dst);
  View from = ViewOf(src);
  from.address = AddressOf(src, row, column);
  if (is_whole) {
    to = to.Part(0, 0, Least(to.lines, from.lines), Least(to.length, from.length));
  }
  if ((from.address - AddressOf(src)) % kBlock == 0) {
    Copy(to, from);
  } else {
    ComputeOnScalarUnit<T>(to, [&](uint32_t line, uint32_t element) -> T {
      return ElementAt<T>(from, line, element);
    });
  }
}

// The rows of a plain tile are cut into the boxes of an NZ one.
template <typename Dst, typename Src>
AICORE inline void CopyIntoBoxes(Dst& dst, Src& src) {
  static_assert(kIs950 && kIsNz<Dst> && kShareElement<Dst, Src>,
                "only dav-3510 moves a plain Vec tile to a boxed one, which must be NZ");
  const View from = RowsOf(src);
  for (uint32_t column = 0; column < from.length; column += Dst::InnerCols) {
    Copy({AddressOf(dst, 0, column), from.lines, Dst::InnerCols, kBlock, from.size, from.type},
         from.Part(0, column, from.lines, Dst::InnerCols));
  }
}

// The extent is that of `window`.
template <bool kIsScaled, typename Dst, typename Src, typename Window>
AICORE inline void DrainToL1(Dst& dst, Src& src, const Window& window, uint32_t row,
                             uint32_t column, const Drain& drain) {
  using To = ElementOf<Dst>;
  static_assert(kIsNz<Dst>, "an Acc tile is moved to a Mat tile that is NZ");
  KsanFixpipe call = DescribeDrain<To, kIsScaled>(src, drain);
  call.to = KSAN_L1;
  call.destination = AddressOf(dst);
  call.source += (uint64_t{column} * call.source_stride + row * 16) * sizeof(ElementOf<Src>);
  call.m = window.GetValidRow();
  call.n = pto::CeilAlignment(window.GetValidCol(), Dst::InnerCols);
  call.destination_stride = Dst::Rows * Dst::InnerCols * sizeof(To) / kBlock;
  call.splits_channels = Dst::InnerCols < 16;
  ksan_cube_fixpipe(&call);
}

// dav-3510's path from a vector core to its cube core.
template <typename Dst, typename Src>
AICORE inline void SendToL1(Dst& dst, Src& src, uint32_t row, uint32_t column) {
  static_assert(kIsNz<Dst> && kIsNz<Src> && kShareElement<Dst, Src>,
                "ksan moves a Vec tile to a Mat tile if both are NZ and have one element type");
  const auto rows = static_cast<uint16_t>(dst.GetValidRow());
  const KsanCubeCopy copy = {
      AddressOf(dst),
      AddressOf(src, row, column),
      KSAN_L1,
      static_cast<uint16_t>(pto::CeilDivision(dst.GetValidCol(), Dst::InnerCols)),
      rows,
      static_cast<uint16_t>(Src::Rows - rows),
      static_cast<uint16_t>(Dst::Rows - rows),
      KSAN_U8,
      KSAN_U8};
  ksan_cube_copy_with_ub(&copy, 0);
}

// dav-3510's path back: to one vector core, or half of the result to each.
template <bool kIsScaled, typename Dst, typename Src>
AICORE inline void DrainToUb(Dst& dst, Src& src, const Drain& drain) {
  using pto::AccToVecMode;
  static_assert(Dst::isRowMajor && !Dst::isBoxedLayout,
                "ksan moves an Acc tile only to a Vec tile that is plain and row-major");
  KsanFixpipe call = DescribeDrain<ElementOf<Dst>, kIsScaled>(src, drain);
  call.to = KSAN_UB;
  call.destination = AddressOf(dst);
  call.destination_stride = Dst::Cols;
  call.makes_rows = 1;
  set_nd_para(1);
  const bool by_rows = drain.receivers == AccToVecMode::DualModeSplitM;
  if (!by_rows && drain.receivers != AccToVecMode::DualModeSplitN) {
    ksan_cube_fixpipe_to_ub(&call, drain.receivers == AccToVecMode::SingleModeVec1 ? 1 : 0);
    return;
  }
  if (call.quantization != NoQuant || (by_rows ? call.m % 2 : call.n % 32) != 0) {
    ksan_invalid_parameter(
        "an Acc tile that is split keeps its type, and has an even number of rows for "
        "DualModeSplitM, or a multiple of 32 columns for DualModeSplitN");
  }
  (by_rows ? call.m : call.n) /= 2;
  ksan_cube_fixpipe_to_ub(&call, 0);
  call.source += (by_rows ? call.m * 16 : call.n * call.source_stride) * sizeof(ElementOf<Src>);
  ksan_cube_fixpipe_to_ub(&call, 1);
}

template <bool kIsWhole, bool kIsScaled, typename Dst, typename Src>
AICORE inline void Move(Dst& dst, Src& src, uint32_t row, uint32_t column, const Drain& drain) {
  using pto::TileType;
  static_assert(!kIsScaled || Src::Loc == TileType::Acc, "only an Acc tile can be scaled");
  static_assert(!kIsWhole || Src::Loc == TileType::Vec || Dst::Loc == TileType::Vec ||
                    (Dst::Rows == Src::Rows && Dst::Cols == Src::Cols),
                "TMOV takes two tiles of one shape");
  constexpr bool kStaysInUb = Src::Loc == TileType::Vec && Dst::Loc == TileType::Vec;
  if constexpr (kStaysInUb && kIsWhole && Dst::isBoxedLayout) {
    CopyIntoBoxes(dst, src);
  } else if constexpr (kStaysInUb) {
    CopyWindow(dst, src, row, column, kIsWhole);
  } else if constexpr (Src::Loc == TileType::Mat &&
                       (Dst::Loc == TileType::Left || Dst::Loc == TileType::Right)) {
    LoadOperand(dst, src, row, column);
  } else if constexpr (Src::Loc == TileType::Mat && Dst::Loc == TileType::Bias && kIsWhole) {
    LoadBias(dst, src);
  } else if constexpr (Src::Loc == TileType::Acc && Dst::Loc == TileType::Mat && kIsWhole) {
    DrainToL1<kIsScaled>(dst, src, src, 0, 0, drain);
  } else if constexpr (kIs950 && Src::Loc == TileType::Vec && Dst::Loc == TileType::Mat) {
    SendToL1(dst, src, row, column);
  } else if constexpr (kIs950 && Src::Loc == TileType::Acc && Dst::Loc == TileType::Vec &&
                       kIsWhole) {
    DrainToUb<kIsScaled>(dst, src, drain);
  } else {
    static_assert(Src::Loc == TileType::Acc && Dst::Loc == TileType::Mat,
                  "ksan moves tiles from Vec to Vec, from Mat to Left, Right or Bias, and from Acc "
                  "to Mat; on dav-3510, also from Vec to Mat and from Acc to Vec");
    DrainToL1<kIsScaled>(dst, src, dst, row, column, drain);
  }
}

}  // namespace ksan::tiles

namespace pto {

// NOLINTBEGIN(bugprone-macro-parentheses): `head` begins a list of template parameters.
#define KSAN_TMOV(head, phase, mode)                                                     \
  template <KSAN_LIST head, ReluPreMode kRelu = ReluPreMode::NoRelu, KSAN_EVENT_TYPES>   \
  PTO_INST RecordEvent TMOV(Dst& dst, Src& src, KSAN_EVENTS) {                           \
    KSAN_AWAIT_EVENTS;                                                                   \
    ksan::tiles::Move<true, false>(dst, src, 0, 0, {phase, kRelu, 0, mode});             \
    return {};                                                                           \
  }                                                                                      \
  template <KSAN_LIST head, ReluPreMode kRelu = ReluPreMode::NoRelu, KSAN_EVENT_TYPES>   \
  PTO_INST RecordEvent TMOV(Dst& dst, Src& src, uint64_t preQuantScalar, KSAN_EVENTS) {  \
    KSAN_AWAIT_EVENTS;                                                                   \
    ksan::tiles::Move<true, true>(dst, src, 0, 0, {phase, kRelu, preQuantScalar, mode}); \
    return {};                                                                           \
  }
// NOLINTEND(bugprone-macro-parentheses)

KSAN_TMOV((typename Dst, typename Src), STPhase::Unspecified, AccToVecMode::SingleModeVec0)
KSAN_TMOV((STPhase kPhase, typename Dst, typename Src), kPhase, AccToVecMode::SingleModeVec0)
KSAN_TMOV((typename Dst, typename Src, AccToVecMode kMode), STPhase::Unspecified, kMode)
KSAN_TMOV((STPhase kPhase, typename Dst, typename Src, AccToVecMode kMode), kPhase, kMode)
#undef KSAN_TMOV

template <typename Dst, typename Src, ReluPreMode kRelu = ReluPreMode::NoRelu, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TEXTRACT(Dst& dst, Src& src, uint16_t indexRow = 0, uint16_t indexCol = 0,
                              KSAN_EVENTS) {
  KSAN_AWAIT_EVENTS;
  ksan::tiles::Move<false, false>(dst, src, indexRow, indexCol, {STPhase::Unspecified, kRelu});
  return {};
}

template <typename Dst, typename Src, ReluPreMode kRelu = ReluPreMode::NoRelu, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TEXTRACT(Dst& dst, Src& src, uint64_t preQuantScalar, uint16_t indexRow,
                              uint16_t indexCol, KSAN_EVENTS) {
  KSAN_AWAIT_EVENTS;
  ksan::tiles::Move<false, true>(dst, src, indexRow, indexCol,
                                 {STPhase::Unspecified, kRelu, preQuantScalar});
  return {};
}

}  // namespace pto
