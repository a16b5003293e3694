// Describes tensors and tiles to the printer. It knows them by their public members alone, and so
// needs neither language's headers.
#pragma once

#include "ksan/abi/dump_data.h"
#include "ksan/intrinsics/types.h"

namespace AscendC {
enum class TPosition : uint8_t;
}  // namespace AscendC

namespace ksan::dump {

// NOLINTBEGIN(bugprone-macro-parentheses): the probe is a type.
#define KSAN_DETECT(name, ...)           \
  template <typename T, typename = void> \
  inline constexpr bool name = false;    \
  template <typename T>                  \
  inline constexpr bool name<T, std::void_t<__VA_ARGS__>> = true;
// NOLINTEND(bugprone-macro-parentheses)

KSAN_DETECT(kIsPtoTile, typename T::TileDType, decltype(T::Rows))
KSAN_DETECT(kIsPtoTensor, typename T::RawDType, decltype(T::staticStride))
KSAN_DETECT(kIsLocalTensor, typename T::PrimType, decltype(std::declval<T>().GetPosition()))
KSAN_DETECT(kIsGlobalTensor, typename T::PrimType,
            decltype(std::declval<T>().SetGlobalBuffer(nullptr, 0)))
KSAN_DETECT(kHasShapeInfo, decltype(std::declval<T>().GetShapeInfo()))
#undef KSAN_DETECT

template <typename T>
inline constexpr bool kIsTensor = kIsPtoTensor<T> || kIsGlobalTensor<T>;
template <typename T>
inline constexpr bool kIsTile = kIsPtoTile<T> || kIsLocalTensor<T>;

template <typename Data, bool kIsPto = kIsPtoTile<Data> || kIsPtoTensor<Data>>
struct Element {
  using Type = typename Data::DType;
};
template <typename Data>
struct Element<Data, false> {
  using Type = typename Data::PrimType;
};
template <typename Data>
using ElementOf = std::remove_cv_t<typename Element<Data>::Type>;

template <typename Data>
__aicore__ constexpr KsanType TypeIn() {
  using T = ElementOf<Data>;
  static_assert(std::is_integral_v<T> || kIsOneOf<T, half, bfloat16_t, float>,
                "dump_data prints integers of 8 bits or more, half, bfloat16_t and float");
  return TypeOf<T>();
}

template <typename Tensor>
__aicore__ constexpr bool IsNz() {
  return Tensor::layout == decltype(Tensor::layout)::NZ;
}

// The dimensions that are known not to be padding.
template <typename Tensor>
__aicore__ constexpr int LeastRank() {
  if (IsNz<Tensor>()) {
    return Tensor::staticShape[0] > 1 ? 3 : 2;
  }
  int first = 0;
  while (first < KSAN_TENSOR_RANK && Tensor::staticShape[first] <= 1) {
    ++first;
  }
  return KSAN_TENSOR_RANK - first;
}

template <typename Tensor>
__aicore__ constexpr uint64_t MostElements() {
  uint64_t count = 1;
  for (const int64_t extent : Tensor::staticShape) {
    if (extent < 0) {
      return UINT64_MAX;
    }
    count *= extent;
  }
  return count;
}

template <typename Tile>
__aicore__ constexpr KsanSpace SpaceOf() {
  static_assert(static_cast<int>(Tile::Loc) <= KSAN_FB - KSAN_UB,
                "dump_data does not print tiles of this location");
  return static_cast<KsanSpace>(KSAN_UB + static_cast<int>(Tile::Loc));
}

// Of an Ascend C tensor: that of SetShapeInfo, or else one row.
struct Extents {
  int64_t values[KSAN_TENSOR_RANK] = {1, 1, 1, 1, 1};
  uint32_t rank = 0;
  bool is_nz = false;
};

template <typename Tensor>
__aicore__ inline Extents ExtentsOf(const Tensor& tensor) {
  Extents extents;
  if constexpr (kHasShapeInfo<Tensor>) {
    const auto info = tensor.GetShapeInfo();
    extents.rank = info.shapeDim;
    extents.is_nz = extents.rank >= 2 && info.dataFormat == decltype(info.dataFormat)::NZ;
    for (int i = 0; i < info.shapeDim; ++i) {
      const int at = i + KSAN_TENSOR_RANK - info.shapeDim;
      extents.values[at < 0 ? 0 : at] *= info.shape[i];
    }
  }
  if (extents.rank == 0) {
    extents.values[KSAN_TENSOR_RANK - 1] = tensor.GetSize();
  }
  return extents;
}

template <typename Tensor>
__aicore__ inline KsanTensorView ViewOfTensor(const Tensor& given) {
  KsanTensorView view = {0, TypeIn<Tensor>(), KSAN_ND, {}, {}};
  if constexpr (kIsPtoTensor<Tensor>) {
    using Layout = decltype(Tensor::layout);
    static_assert(Tensor::layout == Layout::ND || Tensor::layout == Layout::DN || IsNz<Tensor>(),
                  "dump_data prints tensors in the layouts ND, DN and NZ");
    Tensor tensor = given;  // Its getters may not be const.
    view.address = Address(tensor.data());
    view.layout = IsNz<Tensor>() ? KSAN_NZ : Tensor::layout == Layout::DN ? KSAN_DN : KSAN_ND;
    for (int i = 0; i < KSAN_TENSOR_RANK; ++i) {
      view.shape[i] = tensor.GetShape(i);
      view.strides[i] = tensor.GetStride(i);
    }
  } else {
    const auto [values, rank, is_nz] = ExtentsOf(given);
    constexpr int64_t kC0 = 32 / sizeof(ElementOf<Tensor>);
    const int64_t boxed[] = {values[0] * values[1] * values[2], (values[4] + kC0 - 1) / kC0,
                             (values[3] + 15) / 16, 16, kC0};
    view.address = Address(given.GetPhyAddr());
    view.layout = is_nz ? KSAN_NZ : KSAN_ND;
    int64_t stride = 1;
    for (int i = KSAN_TENSOR_RANK - 1; i >= 0; stride *= view.shape[i--]) {
      view.shape[i] = is_nz ? boxed[i] : values[i];
      view.strides[i] = stride;
    }
    // Its length was never given.
    if (rank == 0 && given.GetSize() == 0) {
      view.shape[KSAN_TENSOR_RANK - 1] = KSAN_UNKNOWN_EXTENT;
    }
  }
  return view;
}

template <typename Tensor>
__aicore__ inline uint64_t CapacityOf(const Tensor& tensor) {
  uint64_t count = 1;
  for (const int64_t extent : ViewOfTensor(tensor).shape) {
    count *= extent > 0 ? extent : 0;
  }
  return count;
}

template <typename Tile>
__aicore__ inline KsanTileView ViewOfTile(const Tile& tile) {
  constexpr uint32_t kSize = sizeof(ElementOf<Tile>);
  if constexpr (kIsPtoTile<Tile>) {
    const KsanTileType type = {SpaceOf<Tile>(),
                               TypeIn<Tile>(),
                               kSize,
                               Tile::Rows,
                               Tile::Cols,
                               Tile::InnerRows,
                               Tile::InnerCols,
                               !Tile::isRowMajor,
                               Tile::isInnerColMajor,
                               Tile::Compact == decltype(Tile::Compact)::Normal};
    return {Address(tile.data()), type, tile.GetValidRow(), tile.GetValidCol()};
  } else {
    const auto [values, rank, is_nz] = ExtentsOf(tile);
    const auto rows = static_cast<uint32_t>(values[0] * values[1] * values[2] * values[3]);
    const auto columns = static_cast<uint32_t>(values[4]);
    // A dependent type puts off the look-up of GetPhyType until the tensor's headers are there.
    using Position = std::enable_if_t<kIsLocalTensor<Tile>, AscendC::TPosition>;
    const auto space = static_cast<uint32_t>(GetPhyType(static_cast<Position>(tile.GetPosition())));
    KsanTileType type = {space, TypeIn<Tile>(), kSize, rows, columns, 1, 1, 0, 0, 0};
    // A matrix in L0 has that memory's one layout.
    if (is_nz || (rank >= 2 && space >= KSAN_L0A && space <= KSAN_L0C)) {
      const uint32_t across = space == KSAN_L0C ? 16 : 32 / kSize;
      type.is_column_major = space != KSAN_L0A && space != KSAN_L0B;
      type.box_is_column_major = space == KSAN_L0B;
      type.box_rows = space == KSAN_L0B ? across : 16;
      type.box_columns = space == KSAN_L0B ? 16 : across;
      type.rows = (rows + type.box_rows - 1) / type.box_rows * type.box_rows;
      type.columns = (columns + type.box_columns - 1) / type.box_columns * type.box_columns;
    }
    return {static_cast<uint64_t>(tile.GetPhyAddr()), type, rows, columns};
  }
}

}  // namespace ksan::dump
