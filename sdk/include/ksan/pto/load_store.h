// TLOAD and TSTORE. As on the chip, the tensor's shape says how many lines are moved, and the
// tile's valid region how long they are.
#pragma once

#include "ksan/pto/accumulator.h"
#include "ksan/pto/fill.h"
#include "ksan/pto/global_tensor.h"

namespace ksan::tiles {

// `count` lines of `bytes`, for each index of up to three outer dimensions. All strides are bytes.
struct Transfer {
  uint64_t gm;
  uint64_t tile;
  uint32_t count;
  uint32_t bytes;
  uint64_t gm_stride;
  uint32_t pitch;
  int64_t outer[3];
  uint64_t outer_strides[3];

  // Calls visit(gm, tile) for each batch of lines.
  template <typename Visit>
  AICORE void ForEachBatch(Visit visit) const {
    uint64_t next = tile;
    for (int64_t i = 0; i < outer[0]; ++i) {
      for (int64_t j = 0; j < outer[1]; ++j) {
        for (int64_t k = 0; k < outer[2]; ++k, next += uint64_t{count} * pitch) {
          visit(gm + i * outer_strides[0] + j * outer_strides[1] + k * outer_strides[2], next);
        }
      }
    }
  }
};

template <typename Tile, typename Tensor>
AICORE inline Transfer TransferOf(const Tile& tile, const Tensor& tensor) {
  constexpr uint32_t kSize = sizeof(ElementOf<Tile>);
  constexpr bool kIsBoxed = Tensor::layout == pto::Layout::NZ;
  static_assert(kSize == sizeof(typename Tensor::DType),
                "the elements of the tile and of the tensor must have one size");
  static_assert(
      kIsBoxed ? kIsNz<Tile>
               : !Tile::isBoxedLayout && (Tile::isRowMajor == (Tensor::layout == pto::Layout::ND) ||
                                          Tile::Rows == 1 || Tile::Cols == 1),
      "the tile's layout does not match the tensor's");
  constexpr int kAcross = kIsBoxed ? 1 : Tile::isRowMajor ? 3 : 4;
  constexpr bool kIsTurned = !kIsBoxed && Tile::isRowMajor != (Tensor::layout == pto::Layout::ND);
  constexpr uint32_t kUnit = kIsBoxed ? Tile::InnerCols * kSize : kSize;
  const int64_t count = kIsTurned ? 1 : tensor.GetShape(kAcross);
  Transfer transfer = {
      Address(tensor.data()),
      AddressOf(tile),
      CheckRange("the number of lines", count, 0, UINT16_MAX) ? static_cast<uint32_t>(count) : 0,
      (Tile::isRowMajor ? tile.GetValidCol() : tile.GetValidRow()) * kUnit,
      static_cast<uint64_t>(tensor.GetStride(kAcross)) * kSize,
      (Tile::isRowMajor ? Tile::Cols : Tile::Rows) * kUnit,
      {1, 1, 1},
      {}};
  for (int at = 0; at < (kIsBoxed ? 1 : 3); ++at) {
    transfer.outer[at] = tensor.GetShape(at);
    transfer.outer_strides[at] = tensor.GetStride(at) * kSize;
  }
  return transfer;
}

// With `pads`, each line's last block is filled up with the pad value.
AICORE inline void LoadToUb(const Transfer& transfer, uint32_t size, bool pads) {
  const auto gap = static_cast<uint32_t>(RoundUpToBlock(transfer.bytes) - transfer.bytes);
  const KsanPadding padding = {Least(size, 4), 0, pads ? gap : 0, 0};
  transfer.ForEachBatch([&](uint64_t gm, uint64_t tile) {
    const KsanBursts bursts = {
        tile, gm, transfer.pitch, transfer.gm_stride, transfer.bytes, transfer.count};
    ksan_copy_in_padded(&bursts, &padding);
  });
}

AICORE inline void StoreFromUb(const Transfer& transfer) {
  transfer.ForEachBatch([&](uint64_t gm, uint64_t tile) {
    const KsanBursts bursts = {
        gm, tile, transfer.gm_stride, transfer.pitch, transfer.bytes, transfer.count};
    ksan_copy_out(&bursts, 1);
  });
}

// Between GM and L1, in whole blocks.
AICORE inline void CopyLines(KsanSpace to, const Transfer& transfer) {
  if (transfer.bytes % kBlock != 0) {
    ksan_invalid_parameter("each line of a Mat tile's valid region must fill whole 32-byte blocks");
  }
  const uint32_t blocks = transfer.bytes / kBlock;
  const uint32_t tile_gap = transfer.pitch / kBlock - blocks;
  const uint64_t gm_gap = transfer.gm_stride / kBlock - blocks;
  const bool is_regular = transfer.gm_stride % kBlock == 0 && gm_gap <= UINT16_MAX;
  const uint32_t step = is_regular ? kMaxBursts : 1;
  transfer.ForEachBatch([&](uint64_t gm, uint64_t tile) {
    for (uint32_t line = 0; line < transfer.count; line += step) {
      const uint64_t in_gm = gm + line * transfer.gm_stride;
      const uint64_t in_tile = tile + uint64_t{line} * transfer.pitch;
      const uint32_t count = Least(step, transfer.count - line);
      to == KSAN_L1 ? CubeCopy(to, in_tile, in_gm, count, blocks, gm_gap, tile_gap)
                    : CubeCopy(to, in_gm, in_tile, count, blocks, tile_gap, gm_gap);
    }
  });
}

// The lines of GM become the lines of the boxes. A band of boxes has `band_lines`.
AICORE inline void LoadIntoBoxes(uint64_t to, uint64_t from, uint32_t size, int64_t lines,
                                 int64_t length, int64_t stride, uint16_t band_lines) {
  if (CheckRange("the number of lines", lines, 0, UINT16_MAX) &&
      CheckRange("the length of a line", length, 0, UINT16_MAX) &&
      (lines <= 1 || CheckRange("the tensor's stride", stride, 1, UINT16_MAX))) {
    const KsanNdToNz copy = {to,
                             from,
                             size,
                             1,
                             static_cast<uint16_t>(lines),
                             static_cast<uint16_t>(length),
                             0,
                             static_cast<uint16_t>(lines > 1 ? stride : length),
                             band_lines,
                             1,
                             1};
    ksan_cube_copy_nd_to_nz(&copy);
  }
}

template <bool kIsScaled, typename Tensor, typename Src>
AICORE inline void StoreAccumulator(Tensor& dst, Src& src, const Drain& drain) {
  using To = typename Tensor::RawDType;
  static_assert(Tensor::layout != pto::Layout::DN, "an Acc tile is stored as ND or NZ");
  KsanFixpipe call = DescribeDrain<To, kIsScaled>(src, drain);
  call.to = KSAN_GM;
  call.destination = Address(dst.data());
  if constexpr (Tensor::layout == pto::Layout::ND) {
    set_nd_para(1);
    call.makes_rows = 1;
    call.destination_stride = dst.GetStride(3);
  } else {
    call.splits_channels = std::is_same_v<To, float> && dst.GetShape(4) * sizeof(To) == kBlock;
    call.destination_stride = dst.GetStride(1) * sizeof(To) / kBlock;
  }
  ksan_cube_fixpipe(&call);
}

template <pto::AtomicType kAtomic, bool kIsScaled, typename Tensor, typename Src>
AICORE inline void Store(Tensor& dst, Src& src, const Drain& drain) {
  if constexpr (kAtomic == pto::AtomicType::AtomicAdd) {
    using To = typename Tensor::RawDType;
    static_assert(kIsOneOf<To, int8_t, int16_t, int32_t, half, bfloat16_t, float>,
                  "an atomic TSTORE takes int8_t, int16_t, int32_t, half, bfloat16_t or float");
    ksan_set_atomic_type(TypeOf<To>());
    set_atomic_add();
  }
  if constexpr (Src::Loc == pto::TileType::Acc) {
    StoreAccumulator<kIsScaled>(dst, src, drain);
  } else if constexpr (Src::Loc == pto::TileType::Vec && !kIsScaled) {
    StoreFromUb(TransferOf(src, dst));
  } else {
    static_assert(Src::Loc == pto::TileType::Mat && !kIsScaled,
                  "TSTORE takes a Vec, Mat or Acc tile, and scales only an Acc tile");
    CopyLines(KSAN_GM, TransferOf(src, dst));
  }
  if constexpr (kAtomic == pto::AtomicType::AtomicAdd) {
    set_atomic_none();
  }
}

}  // namespace ksan::tiles

namespace pto {

template <typename Dst, typename Tensor, KSAN_EVENT_TYPES>
PTO_INST RecordEvent TLOAD(Dst& dst, Tensor& src, KSAN_EVENTS) {
  using namespace ksan::tiles;
  using T = ElementOf<Dst>;
  static_assert(Dst::Loc == TileType::Vec || Dst::Loc == TileType::Mat,
                "TLOAD takes a Vec or a Mat tile");
  KSAN_AWAIT_EVENTS;
  if constexpr (Dst::Loc == TileType::Vec) {
    if constexpr (Dst::PadVal != PadValue::Null) {
      set_mov_pad_val(PadBits<T, Dst::PadVal>());
    }
    LoadToUb(TransferOf(dst, src), sizeof(T), Dst::PadVal != PadValue::Null);
  } else if constexpr ((kIsNz<Dst> && Tensor::layout == Layout::ND) ||
                       (kIsZn<Dst> && Tensor::layout == Layout::DN)) {
    static_assert(sizeof(T) == sizeof(typename Tensor::DType) && sizeof(T) <= 4,
                  "the elements of the tile and of the tensor must have the same 1, 2 or 4 bytes");
    static_assert(
        Tensor::staticShape[0] == 1 && Tensor::staticShape[1] == 1 && Tensor::staticShape[2] == 1,
        "a tensor that is loaded into boxes is one matrix");
    constexpr int kAcross = kIsNz<Dst> ? 3 : 4;
    LoadIntoBoxes(AddressOf(dst), ksan::Address(src.data()), sizeof(T), src.GetShape(kAcross),
                  src.GetShape(kIsNz<Dst> ? 4 : 3), src.GetStride(kAcross),
                  kIsNz<Dst> ? Dst::Rows : Dst::Cols);
  } else if constexpr (Dst::Rows == 1 && Dst::isRowMajor && sizeof(T) <= 4) {
    LoadIntoBoxes(AddressOf(dst), ksan::Address(src.data()), sizeof(T), 1, dst.GetValidCol(), 0, 1);
  } else {
    CopyLines(KSAN_L1, TransferOf(dst, src));
  }
  return {};
}

// NOLINTBEGIN(bugprone-macro-parentheses): `head` begins a list of template parameters.
#define KSAN_TSTORE(head, phase)                                                                  \
  template <KSAN_LIST head typename Src, typename Tensor,                                         \
            AtomicType kAtomic = AtomicType::AtomicNone, ReluPreMode kRelu = ReluPreMode::NoRelu, \
            KSAN_EVENT_TYPES>                                                                     \
  PTO_INST RecordEvent TSTORE(Tensor& dst, Src& src, KSAN_EVENTS) {                               \
    KSAN_AWAIT_EVENTS;                                                                            \
    ksan::tiles::Store<kAtomic, false>(dst, src, {phase, kRelu});                                 \
    return {};                                                                                    \
  }                                                                                               \
  template <KSAN_LIST head typename Src, typename Tensor,                                         \
            AtomicType kAtomic = AtomicType::AtomicNone, ReluPreMode kRelu = ReluPreMode::NoRelu, \
            KSAN_EVENT_TYPES>                                                                     \
  PTO_INST RecordEvent TSTORE(Tensor& dst, Src& src, uint64_t preQuantScalar, KSAN_EVENTS) {      \
    KSAN_AWAIT_EVENTS;                                                                            \
    ksan::tiles::Store<kAtomic, true>(dst, src, {phase, kRelu, preQuantScalar});                  \
    return {};                                                                                    \
  }
// NOLINTEND(bugprone-macro-parentheses)

KSAN_TSTORE((), STPhase::Unspecified)
KSAN_TSTORE((STPhase kPhase, ), kPhase)
#undef KSAN_TSTORE

}  // namespace pto
