#include "runtime/matmul/product.h"

namespace ksan::runtime::matmul {
namespace {

struct Sides {
  int32_t lines;  // M or N.
  int32_t k;
};

Matrix InputOf(const KsanMatmulType& type, const KsanMatrixType& matrix,
               const KsanMatmulOperand& tensor, bool rows_are_k, Sides whole, Sides single) {
  if (IsInL1(tensor)) {
    // The Norm template takes an input in L1 to be the core's share alone.
    const Sides held = type.is_mdl != 0 ? whole : single;
    return {tensor, 0, HeightInL1(matrix.element, rows_are_k ? held.k : held.lines, rows_are_k)};
  }
  if (matrix.format == KSAN_MATRIX_NZ) {
    return {tensor, 0, RoundUp(rows_are_k ? whole.k : whole.lines, kFractalRows)};
  }
  return {tensor, 0, static_cast<uint64_t>(rows_are_k ? whole.lines : whole.k)};
}

}  // namespace

KsanWholeShape WholeShapeOf(const KsanMatmulTiling& tiling, const KsanMatmulInputs& inputs) {
  KsanWholeShape whole = inputs.has_whole != 0 ? inputs.whole : tiling.whole;
  whole.c_n = whole.c_n != 0 ? whole.c_n : whole.n;
  return whole;
}

KsanMatmulShape SingleShapeOf(const KsanMatmulTiling& tiling, const KsanMatmulInputs& inputs) {
  return {(inputs.has_m != 0 ? inputs.single : tiling.single).m,
          (inputs.has_n != 0 ? inputs.single : tiling.single).n,
          (inputs.has_k != 0 ? inputs.single : tiling.single).k};
}

uint64_t HeightInL1(KsanType type, uint64_t rows, bool rows_are_k) {
  return RoundUp(rows, std::max<uint64_t>(kFractalRows, rows_are_k ? PerBlock(type) : 0));
}

uint64_t GroupWidthOf(const KsanMatmulType& type) {
  return type.splits_channels != 0 ? kFractalRows / 2
                                   : std::max<uint64_t>(kFractalRows, PerBlock(type.c.element));
}

Product PlainProduct(const KsanMatmulType& type, const KsanMatmulTiling& tiling,
                     const KsanMatmulInputs& inputs) {
  const KsanWholeShape whole = WholeShapeOf(tiling, inputs);
  const KsanMatmulShape size = SingleShapeOf(tiling, inputs);
  return {size,
          InputOf(type, type.a, inputs.a, inputs.a.is_transposed != 0, {whole.m, whole.ka},
                  {size.m, size.k}),
          InputOf(type, type.b, inputs.b, inputs.b.is_transposed == 0, {whole.n, whole.kb},
                  {size.n, size.k}),
          static_cast<uint64_t>(whole.n)};
}

Matrix PlainResult(const KsanMatmulType& type, const KsanMatmulTiling& tiling,
                   const KsanMatmulInputs& inputs, const KsanMatmulOperand& tensor) {
  const KsanWholeShape whole = WholeShapeOf(tiling, inputs);
  switch (type.c.format) {
    case KSAN_MATRIX_NZ:
      return {tensor, 0, RoundUp(whole.m, type.splits_channels != 0 ? kFractalRows : 1)};
    case KSAN_MATRIX_ND_ALIGN:
      return {tensor, 0, RoundUp(whole.c_n, PerBlock(type.c.element))};
    default:
      return {tensor, 0, static_cast<uint64_t>(whole.c_n)};
  }
}

uint64_t CountTiles(const KsanMatmulType& type, const KsanMatmulTiling& tiling,
                    const KsanMatmulShape& size) {
  const KsanMatmulShape& base = tiling.base;
  if (std::min({size.m, size.n, size.k, base.m, base.n, base.k}) <= 0) {
    return 0;
  }
  return DivideUp(size.m, base.m) * DivideUp(size.n, base.n) *
         (type.is_partial_output != 0 ? DivideUp(size.k, base.k) : 1);
}

Tile TileAt(const KsanMatmulType& type, const KsanMatmulTiling& tiling, const KsanMatmulShape& size,
            uint64_t index) {
  const KsanMatmulShape& base = tiling.base;
  Tile tile{.end_k = static_cast<uint32_t>(DivideUp(size.k, base.k))};
  if (type.is_partial_output != 0) {
    tile.first_k = index % tile.end_k;
    index /= tile.end_k;
    tile.end_k = tile.first_k + 1;
  }
  // The order goes along one axis first, through a band that is a step of tiles wide.
  const bool goes_down = tiling.order == 0;
  const uint64_t rows = DivideUp(size.m, base.m);
  const uint64_t columns = DivideUp(size.n, base.n);
  const uint64_t length = goes_down ? rows : columns;
  const uint64_t step = std::max(goes_down ? tiling.b.step : tiling.a.step, 1);
  const uint64_t band_start = index / (length * step) * step;
  const uint64_t band_width = std::min(step, (goes_down ? columns : rows) - band_start);
  const uint64_t along = index % (length * step) / band_width;
  const uint64_t across = band_start + index % (length * step) % band_width;
  tile.row = goes_down ? along : across;
  tile.column = goes_down ? across : along;
  tile.height = std::min<uint32_t>(base.m, size.m - tile.row * base.m);
  tile.width = std::min<uint32_t>(base.n, size.n - tile.column * base.n);
  return tile;
}

}  // namespace ksan::runtime::matmul
