// A two-dimensional array on chip. Its type fixes its memory, capacity and layout.
#pragma once

#include "ksan/abi/buffers.h"
#include "ksan/pto/types.h"

namespace pto {

// The plugin reads the template arguments by position, and the valid extents by their names.
template <TileType kLoc, typename Element, int kRows, int kCols, BLayout kOuter = BLayout::RowMajor,
          int kValidRows = kRows, int kValidCols = kCols, SLayout kInner = SLayout::NoneBox,
          int kBoxBytes = TileConfig::fractalABSize, PadValue kPad = PadValue::Null,
          CompactMode kCompact = CompactMode::Null>
struct Tile {
  using DType = Element;
  using TileDType = __attribute__((address_space(KSAN_UB + static_cast<int>(kLoc)))) Element*;

  static constexpr TileType Loc = kLoc;
  static constexpr int Rows = kRows;
  static constexpr int Cols = kCols;
  static constexpr int Numel = kRows * kCols;
  static constexpr int ValidRow = kValidRows;
  static constexpr int ValidCol = kValidCols;
  static constexpr BLayout BFractal = kOuter;
  static constexpr SLayout SFractal = kInner;
  static constexpr int SFractalSize = kBoxBytes;
  static constexpr PadValue PadVal = kPad;
  static constexpr CompactMode Compact = kCompact;
  static constexpr bool isRowMajor = kOuter == BLayout::RowMajor;
  static constexpr bool isBoxedLayout = kInner != SLayout::NoneBox;
  static constexpr bool isInnerRowMajor = kInner == SLayout::RowMajor;
  static constexpr bool isInnerColMajor = kInner == SLayout::ColMajor;
  static constexpr int RowStride = isRowMajor ? kCols : 1;
  static constexpr int ColStride = isRowMajor ? 1 : kRows;
  // A box has 16 lines, whichever way they run.
  static constexpr int InnerNumel = !isBoxedLayout                          ? 1
                                    : kBoxBytes == TileConfig::fractalCSize ? 16 * 16
                                                                            : 512 / sizeof(Element);
  static constexpr int InnerRows = isInnerRowMajor ? 16 : isBoxedLayout ? InnerNumel / 16 : 1;
  static constexpr int InnerCols = InnerNumel / InnerRows;

  static_assert(kRows > 0 && kCols > 0, "a tile has at least one row and one column");
  static_assert(kValidRows <= kRows && kValidCols <= kCols, "the valid region runs past the tile");
  static_assert(kBoxBytes == TileConfig::fractalABSize || kBoxBytes == TileConfig::fractalCSize,
                "a box has 512 or 1024 bytes");
  static_assert(isBoxedLayout || (isRowMajor ? kCols : kRows) * sizeof(Element) % 32 == 0,
                "the rows of a row-major tile, and the columns of a column-major one, must fill "
                "whole 32-byte blocks");
  static_assert(kCols % InnerCols == 0 &&
                    (kRows % InnerRows == 0 || kRows == 1 || kLoc == TileType::Vec),
                "a boxed tile must consist of whole boxes");

  AICORE Tile() {}
  AICORE Tile(unsigned extent) {
    static_assert((kValidRows == DYNAMIC) != (kValidCols == DYNAMIC),
                  "a tile takes one value for each DYNAMIC extent");
    (kValidRows == DYNAMIC ? RowMaskInternal : ColMaskInternal) = extent;
  }
  AICORE Tile(unsigned rows, unsigned columns) { SetValidShape(rows, columns); }

  template <int kValid = kValidRows, std::enable_if_t<kValid != DYNAMIC, int> = 0>
  AICORE static constexpr unsigned GetValidRow() {
    return kValid;
  }
  template <int kValid = kValidRows, std::enable_if_t<kValid == DYNAMIC, int> = 0>
  AICORE unsigned GetValidRow() const {
    return RowMaskInternal;
  }
  template <int kValid = kValidCols, std::enable_if_t<kValid != DYNAMIC, int> = 0>
  AICORE static constexpr unsigned GetValidCol() {
    return kValid;
  }
  template <int kValid = kValidCols, std::enable_if_t<kValid == DYNAMIC, int> = 0>
  AICORE unsigned GetValidCol() const {
    return ColMaskInternal;
  }

  AICORE void SetValidRow(unsigned rows) {
    static_assert(kValidRows == DYNAMIC, "this tile's valid rows are not DYNAMIC");
    RowMaskInternal = rows;
  }
  AICORE void SetValidCol(unsigned columns) {
    static_assert(kValidCols == DYNAMIC, "this tile's valid columns are not DYNAMIC");
    ColMaskInternal = columns;
  }
  AICORE void SetValidShape(unsigned rows, unsigned columns) {
    SetValidRow(rows);
    SetValidCol(columns);
  }

  AICORE DType GetValue(uint32_t offset) const {
    static_assert(kLoc == TileType::Vec, "GetValue takes a Vec tile");
    return data_[offset];
  }
  AICORE void SetValue(uint32_t offset, DType value) {
    static_assert(kLoc == TileType::Vec, "SetValue takes a Vec tile");
    data_[offset] = value;
  }

  AICORE TileDType& data() { return data_; }
  AICORE const TileDType& data() const { return data_; }

  AICORE bool GetKAligned() const { return is_k_aligned_; }
  AICORE void SetKAligned(bool is_aligned) { is_k_aligned_ = is_aligned; }

  unsigned RowMaskInternal = 0;
  unsigned ColMaskInternal = 0;

 private:
  TileDType data_ = reinterpret_cast<TileDType>(uint64_t{KSAN_UNBOUND_ADDRESS});
  bool is_k_aligned_ = false;
};

// NOLINTBEGIN(bugprone-macro-parentheses): `name` is being declared.
#define KSAN_CUBE_TILE(name, loc, outer, inner, box)                                               \
  template <typename T, int kRows, int kCols, int kValidRows = kRows, int kValidCols = kCols>      \
  using name = Tile<TileType::loc, T, kRows, kCols, BLayout::outer, kValidRows, kValidCols,        \
                    SLayout::inner, TileConfig::box>;                                              \
  template <typename T, int kRows, int kCols, int kValidRows = kRows, int kValidCols = kCols>      \
  using name##Compact =                                                                            \
      Tile<TileType::loc, T, kRows, kCols, BLayout::outer, kValidRows, kValidCols, SLayout::inner, \
           TileConfig::box, PadValue::Null, CompactMode::Normal>;
// NOLINTEND(bugprone-macro-parentheses)

#if KSAN_ARCH == 3510
KSAN_CUBE_TILE(TileLeft, Left, ColMajor, RowMajor, fractalABSize)
#else
KSAN_CUBE_TILE(TileLeft, Left, RowMajor, RowMajor, fractalABSize)
#endif
KSAN_CUBE_TILE(TileRight, Right, RowMajor, ColMajor, fractalABSize)
KSAN_CUBE_TILE(TileAcc, Acc, ColMajor, RowMajor, fractalCSize)
#undef KSAN_CUBE_TILE

template <typename T, typename = void>
struct is_tile : std::false_type {};
template <typename T>
struct is_tile<T, std::void_t<typename T::TileDType>> : std::true_type {};
template <typename T>
inline constexpr bool is_tile_data_v = is_tile<T>::value;

}  // namespace pto

namespace ksan::tiles {

constexpr bool kIs950 = KSAN_ARCH == 3510;

template <typename T>
using IfTile = std::enable_if_t<pto::is_tile_data_v<T>, int>;

template <typename Tile>
using ElementOf = typename Tile::DType;

template <typename Tile>
inline constexpr bool kIsNz = !Tile::isRowMajor && Tile::isInnerRowMajor;
template <typename Tile>
inline constexpr bool kIsZn = Tile::isRowMajor && Tile::isInnerColMajor;

template <typename Tile>
inline constexpr uint64_t kBytesOf = uint64_t{Tile::Numel} * sizeof(ElementOf<Tile>);

template <typename Tile>
AICORE inline uint64_t AddressOf(const Tile& tile) {
  return Address(tile.data());
}

template <typename Tile>
AICORE inline void Place(Tile& tile, uint64_t address) {
  tile.data() = reinterpret_cast<typename Tile::TileDType>(address);
}

// In elements.
template <typename Tile>
AICORE constexpr uint64_t OffsetOf(uint64_t row, uint64_t column) {
  constexpr uint64_t kHigh = Tile::InnerRows;
  constexpr uint64_t kWide = Tile::InnerCols;
  const uint64_t box = Tile::isRowMajor
                           ? row / kHigh * kHigh * Tile::Cols + column / kWide * kHigh * kWide
                           : column / kWide * kWide * Tile::Rows + row / kHigh * kHigh * kWide;
  return box + (Tile::isInnerColMajor ? column % kWide * kHigh + row % kHigh
                                      : row % kHigh * kWide + column % kWide);
}

template <typename Tile>
AICORE inline uint64_t AddressOf(const Tile& tile, uint64_t row, uint64_t column) {
  return AddressOf(tile) + OffsetOf<Tile>(row, column) * sizeof(ElementOf<Tile>);
}

}  // namespace ksan::tiles
