// The copy that cuts rows in GM into the columns of blocks that L1 holds.
#include "runtime/cube/fractal.h"

namespace ksan::runtime {
namespace {

using shadow::Bytes;
using shadow::Footprint;
using shadow::Space;

class NdToNz {
 public:
  explicit NdToNz(const KsanNdToNz& copy)
      : destination_(copy.destination),
        source_(copy.source),
        row_bytes_(copy.columns * copy.element_size),
        source_rows_{copy.rows, uint64_t{copy.source_row_stride} * copy.element_size},
        source_matrices_{copy.matrices, uint64_t{copy.source_matrix_stride} * copy.element_size},
        rows_{copy.rows, uint64_t{copy.row_stride} * kBlockBytes},
        columns_{DivideUp(row_bytes_, kBlockBytes), uint64_t{copy.column_stride} * kBlockBytes},
        matrices_{copy.matrices, uint64_t{copy.matrix_stride} * copy.element_size} {}

  void operator()(Execution& execution) const {
    const std::byte* from =
        execution.Read(Space::kGm, Grid(source_, row_bytes_, source_rows_, source_matrices_), 1);
    const Footprint written =
        Grid(execution, destination_, kBlockBytes, rows_, columns_, matrices_);
    // With a stride of 0, each matrix is documented to replace the one before.
    CheckNoOverlap(
        execution, written,
        kBlockBytes * rows_.count * columns_.count * (matrices_.stride != 0 ? matrices_.count : 1));
    std::byte* to = execution.Write(Space::kL1, written, kBlockBytes);
    execution.Trace([&](shadow::Flow& flow) { Describe(flow); });
    for (uint64_t matrix = 0; matrix < matrices_.count; ++matrix) {
      CopyMatrix(to + matrix * matrices_.stride, from + matrix * source_matrices_.stride);
    }
  }

 private:
  void CopyMatrix(std::byte* to, const std::byte* from) const {
    // A few rows at a time, so that neither side leaves a cache line half used.
    constexpr uint64_t kBand = 8;
    const uint64_t whole = row_bytes_ / kBlockBytes;
    const uint64_t to_stride = rows_.stride;
    const uint64_t from_stride = source_rows_.stride;
    for (uint64_t first = 0; first < rows_.count; first += kBand) {
      const uint64_t end = std::min(first + kBand, rows_.count);
      for (uint64_t column = 0; column < whole; ++column) {
        std::byte* column_start = to + column * columns_.stride;
        for (uint64_t row = first; row < end; ++row) {
          std::memcpy(column_start + row * to_stride,
                      from + row * from_stride + column * kBlockBytes, kBlockBytes);
        }
      }
    }
    for (uint64_t row = 0; whole < columns_.count && row < rows_.count; ++row) {
      std::byte* block = to + whole * columns_.stride + row * to_stride;
      std::memset(block, 0, kBlockBytes);
      std::memcpy(block, from + row * from_stride + whole * kBlockBytes, row_bytes_ % kBlockBytes);
    }
  }

  void Describe(shadow::Flow& flow) const {
    for (uint64_t matrix = 0; matrix < matrices_.count; ++matrix) {
      const uint64_t to = destination_ + matrix * matrices_.stride;
      const uint64_t from = source_ + matrix * source_matrices_.stride;
      for (uint64_t column = 0; column < columns_.count; ++column) {
        const uint64_t length = std::min<uint64_t>(kBlockBytes, row_bytes_ - column * kBlockBytes);
        for (uint64_t row = 0; row < rows_.count; ++row) {
          flow.Move(
              Bytes(Space::kL1, to + column * columns_.stride + row * rows_.stride, length),
              Bytes(Space::kGm, from + row * source_rows_.stride + column * kBlockBytes, length));
        }
      }
    }
  }

  uint64_t destination_;
  uint64_t source_;
  uint64_t row_bytes_;
  Step source_rows_;
  Step source_matrices_;
  Step rows_;
  Step columns_;
  Step matrices_;
};

}  // namespace

KSAN_API void ksan_cube_copy_nd_to_nz(const KsanNdToNz* copy) {
  constexpr int64_t kMostRows = 16384;
  Core& core = Core::Current();
  if (!core.is_cube() || copy->matrices == 0 || copy->rows == 0 || copy->columns == 0) {
    return;
  }
  CheckRange("ndNum", copy->matrices, 0, 4095);
  CheckRange("nValue", copy->rows, 0, kMostRows);
  CheckStride("srcDValue", copy->source_row_stride, copy->rows, UINT16_MAX);
  CheckStride("dstNzC0Stride", copy->column_stride,
              DivideUp(copy->columns * copy->element_size, kBlockBytes), kMostRows);
  CheckStride("dstNzNStride", copy->row_stride, copy->rows, kMostRows);
  core.Issue(Pipe::kMte2, "copy_gm_to_cbuf_multi_nd2nz", NdToNz(*copy));
}

}  // namespace ksan::runtime
