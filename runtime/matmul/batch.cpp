#include "runtime/matmul/batch.h"

namespace ksan::runtime::matmul {
namespace {

// Matrices of one size in one layout.
struct Series {
  KsanBatchLayout layout;
  const KsanBatchAxes& axes;
  uint64_t rows;
  uint64_t columns;
  uint64_t full_row = 0;  // Of one matrix, if its rows lie between those of others.
  uint64_t stride = 0;    // From one matrix to the next, if the caller gives it.

  uint64_t per_row() const {
    const uint64_t heads = uint64_t(std::max(axes.n, 1)) * std::max(axes.g, 1);
    return layout == KSAN_BSNGD ? heads : layout == KSAN_SBNGD ? heads * std::max(axes.b, 1) : 1;
  }
  bool is_interleaved() const { return layout == KSAN_BSNGD || layout == KSAN_SBNGD; }
  uint64_t pitch() const { return is_interleaved() ? per_row() * full_row : columns; }

  // The matrices of one call are as large as its shape, and the batches as the tiling's axes.
  uint64_t OffsetOf(uint64_t first, uint64_t index) const {
    const uint64_t step = stride != 0 ? stride : is_interleaved() ? columns : rows * columns;
    const uint64_t group = is_interleaved() ? per_row() : UINT64_MAX;
    return (first / per_row() * per_row() * axes.s + first % per_row()) * full_row +
           index / group * rows * pitch() + index % group * step;
  }
};

// Which of an input's `count` matrices a product uses. The input repeats along an axis that only
// the other one has.
uint64_t SourceOf(uint32_t index, uint32_t products, uint32_t count, KsanBatchLayout layout,
                  const KsanBatchAxes& own, const KsanBatchAxes& other) {
  if (count == products || layout == KSAN_BMNK || (own.g == 1 && other.g > 1)) {
    return index / (products / count);
  }
  const uint64_t g = std::max(other.g, 1);
  const uint64_t heads = g * std::max(other.n, 1);
  return own.n == 1 && other.n > 1 ? index / heads * g + index % g : index % count;
}

void Locate(Matrix& matrix, const KsanMatrixType& type, Series series, bool rows_are_k,
            uint64_t first, uint64_t index) {
  if (IsInL1(matrix.tensor) || type.format == KSAN_MATRIX_NZ) {
    series.rows = HeightInL1(type.element, series.rows, rows_are_k && IsInL1(matrix.tensor));
    series.columns = RoundUp(series.columns, PerBlock(type.element));
    matrix.pitch = series.rows;
  } else {
    matrix.pitch = series.pitch();
  }
  matrix.offset = series.OffsetOf(first, index);
}

}  // namespace

Batch::Batch(const KsanMatmulType& type, const KsanMatmulTiling& tiling,
             const KsanMatmulInputs& inputs, const KsanMatmulCall& call)
    : type_(type),
      tiling_(tiling),
      inputs_(inputs),
      call_(call),
      size_(SingleShapeOf(tiling, inputs)),
      products_(std::max(call.batch_a, call.batch_b)) {
  if (type.a.layout != KSAN_BMNK && tiling.c_axes.g == 1) {
    products_per_result_ =
        std::clamp<int64_t>(std::max(tiling.a_axes.g, tiling.b_axes.g), 1, std::max(products_, 1U));
  }
}

Product Batch::ProductAt(uint32_t loop, uint32_t index) const {
  Product product = PlainProduct(type_, tiling_, inputs_);
  const auto locate = [&](Matrix& matrix, const KsanMatrixType& type, bool rows_are_k,
                          uint64_t lines, uint32_t count, uint32_t stride, const KsanBatchAxes& own,
                          const KsanBatchAxes& other) {
    const uint64_t k = size_.k;
    Locate(
        matrix, type,
        {type.layout, own, rows_are_k ? k : lines, rows_are_k ? lines : k, uint64_t(own.d), stride},
        rows_are_k, uint64_t{loop} * count,
        SourceOf(index, products_, count, type.layout, own, other));
  };
  locate(product.a, type_.a, inputs_.a.is_transposed != 0, size_.m, call_.batch_a, call_.stride_a,
         tiling_.a_axes, tiling_.b_axes);
  locate(product.b, type_.b, inputs_.b.is_transposed == 0, size_.n, call_.batch_b, call_.stride_b,
         tiling_.b_axes, tiling_.a_axes);
  const uint64_t own_bias = type_.has_bias_per_batch != 0 ? index / products_per_result_ : 0;
  product.bias_offset = uint64_t{loop} * results() * tiling_.c_axes.d + own_bias * size_.n;
  return product;
}

Matrix Batch::ResultAt(uint32_t loop, uint32_t index) const {
  Matrix result = PlainResult(type_, tiling_, inputs_, call_.c);
  const uint64_t unit = type_.c.format == KSAN_MATRIX_NZ         ? GroupWidthOf(type_)
                        : type_.c.format == KSAN_MATRIX_ND_ALIGN ? PerBlock(type_.c.element)
                                                                 : 1;
  const Series series = {type_.c.layout, tiling_.c_axes, uint64_t(size_.m), RoundUp(size_.n, unit),
                         RoundUp(tiling_.c_axes.d, unit)};
  result.offset = series.OffsetOf(uint64_t{loop} * results(), index / products_per_result_);
  result.pitch = series.is_interleaved() ? series.pitch() : result.pitch;
  return result;
}

}  // namespace ksan::runtime::matmul
