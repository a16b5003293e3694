// One product of two matrices: its size, where its operands lie, and the order of its tiles.
#pragma once

#include "runtime/matmul/operands.h"

namespace ksan::runtime::matmul {

// A core's share of an operand.
struct Matrix {
  KsanMatmulOperand tensor{};
  uint64_t offset = 0;  // Elements from the tensor's start.
  // In ND, the elements from one row to the next. In NZ, the rows of the whole matrix.
  uint64_t pitch = 0;

  uint64_t AddressAt(KsanType type, uint64_t element) const {
    return AddressOf(tensor) + BytesOf(type, offset + element);
  }
};

struct Product {
  KsanMatmulShape size{};
  Matrix a, b;
  uint64_t whole_n = 0;
  uint64_t bias_offset = 0;
};

// A base block of the result, and the blocks along K that it sums.
struct Tile {
  uint32_t row = 0;
  uint32_t column = 0;
  uint32_t height = 0;
  uint32_t width = 0;
  uint32_t first_k = 0;
  uint32_t end_k = 0;
};

// The whole shape and the core's share, as the setters have changed them.
KsanWholeShape WholeShapeOf(const KsanMatmulTiling& tiling, const KsanMatmulInputs& inputs);
KsanMatmulShape SingleShapeOf(const KsanMatmulTiling& tiling, const KsanMatmulInputs& inputs);

// The rows that each column of blocks has in L1. Narrow types are transposed in whole squares.
uint64_t HeightInL1(KsanType type, uint64_t rows, bool rows_are_k);
// C's columns in NZ that lie side by side.
uint64_t GroupWidthOf(const KsanMatmulType& type);

Product PlainProduct(const KsanMatmulType& type, const KsanMatmulTiling& tiling,
                     const KsanMatmulInputs& inputs);
Matrix PlainResult(const KsanMatmulType& type, const KsanMatmulTiling& tiling,
                   const KsanMatmulInputs& inputs, const KsanMatmulOperand& tensor);

// 0 if a size is not positive.
uint64_t CountTiles(const KsanMatmulType& type, const KsanMatmulTiling& tiling,
                    const KsanMatmulShape& size);
Tile TileAt(const KsanMatmulType& type, const KsanMatmulTiling& tiling, const KsanMatmulShape& size,
            uint64_t index);

}  // namespace ksan::runtime::matmul
