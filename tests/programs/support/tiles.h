// Short names for the PTO types that the tile tests share.
#pragma once

#include <pto/pto-inst.hpp>

#include "host.h"

namespace test {

using pto::DYNAMIC;

template <typename T, int kRows, int kCols, pto::PadValue kPad = pto::PadValue::Null>
using Vec = pto::Tile<pto::TileType::Vec, T, kRows, kCols, pto::BLayout::RowMajor, DYNAMIC, DYNAMIC,
                      pto::SLayout::NoneBox, 512, kPad>;
template <typename T, int kRows>
using Column = pto::Tile<pto::TileType::Vec, T, kRows, 1, pto::BLayout::ColMajor, DYNAMIC, DYNAMIC>;
template <typename T, int kRows, int kCols>
using Nz = pto::Tile<pto::TileType::Mat, T, kRows, kCols, pto::BLayout::ColMajor, DYNAMIC, DYNAMIC,
                     pto::SLayout::RowMajor>;
template <typename T, int kRows, int kCols>
using Zn = pto::Tile<pto::TileType::Mat, T, kRows, kCols, pto::BLayout::RowMajor, DYNAMIC, DYNAMIC,
                     pto::SLayout::ColMajor>;

template <typename T>
using Matrix =
    pto::GlobalTensor<T, pto::Shape<1, 1, 1, DYNAMIC, DYNAMIC>, pto::Stride<1, 1, 1, DYNAMIC, 1>>;

// A tile whose valid region is its whole capacity, unless it is given.
template <typename Tile>
AICORE Tile At(uint32_t address, unsigned rows = Tile::Rows, unsigned columns = Tile::Cols) {
  Tile tile(rows, columns);
  pto::TASSIGN(tile, address);
  return tile;
}

// The tile's valid region in a matrix whose rows are as long as the tile's.
template <typename Tile, typename T = typename Tile::DType>
AICORE Matrix<T> MatrixFor(const Tile& tile, GM_ADDR gm) {
  return {reinterpret_cast<__gm__ T*>(gm), {tile.GetValidRow(), tile.GetValidCol()}, {Tile::Cols}};
}

// These two are ordered against all that is before and after them.
template <typename Tile>
AICORE void Load(Tile& tile, GM_ADDR gm) {
  auto matrix = MatrixFor(tile, gm);
  pipe_barrier(PIPE_ALL);
  pto::TLOAD(tile, matrix);
  pipe_barrier(PIPE_ALL);
}

template <typename Tile>
AICORE void Store(GM_ADDR gm, Tile& tile) {
  auto matrix = MatrixFor(tile, gm);
  pipe_barrier(PIPE_ALL);
  pto::TSTORE(matrix, tile);
  pipe_barrier(PIPE_ALL);
}

// value_at(row, column) in the top left corner of a matrix, and `rest` elsewhere.
template <typename T, typename F>
std::vector<T> Corner(int rows, int columns, int valid_rows, int valid_columns, F value_at,
                      double rest = 0) {
  return Generate<T>(rows * columns, [&](int i) {
    const bool is_valid = i / columns < valid_rows && i % columns < valid_columns;
    return is_valid ? static_cast<double>(value_at(i / columns, i % columns)) : rest;
  });
}

}  // namespace test
