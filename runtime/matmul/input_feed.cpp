#include "runtime/matmul/input_feed.h"

#include "runtime/abi/cube.h"

namespace ksan::runtime::matmul {
namespace {

// A sparse B holds half of its elements, and a byte of indices for each four of those.
constexpr uint64_t kSparseRatio = 2;
constexpr uint64_t kIndexBlockBytes = kBlockBytes / kSparseIndicesPerByte;

// Takes `length` blocks from each of `count` columns that are `stride` blocks apart.
void CopyColumns(uint64_t to, uint64_t to_stride, uint64_t from, uint64_t from_stride,
                 uint64_t length, uint64_t count) {
  const bool has_short_gaps = from_stride - length <= UINT16_MAX;
  for (uint64_t i = 0; i < (has_short_gaps ? 1 : count); ++i) {
    const KsanCubeCopy copy = {.destination = to + i * to_stride * kBlockBytes,
                               .source = from + i * from_stride * kBlockBytes,
                               .to = KSAN_L1,
                               .count = static_cast<uint16_t>(has_short_gaps ? count : 1),
                               .length = static_cast<uint16_t>(length),
                               .source_gap = static_cast<uint16_t>(from_stride - length),
                               .destination_gap = static_cast<uint16_t>(to_stride - length),
                               .to_type = KSAN_U8,
                               .from_type = KSAN_U8};
    ksan_cube_copy(&copy);
  }
}

}  // namespace

void LoadVector(uint64_t to, uint64_t from, uint64_t bytes) {
  const KsanNdToNz copy = {.destination = to,
                           .source = from,
                           .element_size = 1,
                           .matrices = 1,
                           .rows = 1,
                           .columns = static_cast<uint16_t>(bytes),
                           .column_stride = 1};
  ksan_cube_copy_nd_to_nz(&copy);
}

InputFeed::InputFeed(Core& core, const KsanMatmulType& type, bool is_a)
    : core_(core),
      matrix_type_(is_a ? type.a : type.b),
      is_a_(is_a),
      is_sparse_(!is_a && type.is_sparse != 0),
      callback_(is_a ? type.load_a : type.load_b),
      buffers_(core, KSAN_PIPE_MTE2, KSAN_PIPE_MTE1) {}

uint64_t InputFeed::BlockBytes(bool rows_are_k) const {
  const KsanType element = matrix_type_.element;
  return HeightInL1(element, rows_are_k ? base_k_ : base_lines_, rows_are_k) * kBlockBytes *
         DivideUp(rows_are_k ? base_lines_ : base_k_, PerBlock(element));
}

uint32_t InputFeed::Place(const KsanMatmulTiling& tiling, uint32_t address) {
  const KsanInputTiling& own = is_a_ ? tiling.a : tiling.b;
  base_lines_ = is_a_ ? tiling.base.m : tiling.base.n;
  base_k_ = tiling.base.k;
  step_ = std::max(own.step, 1);
  if (matrix_type_.space == KSAN_L1) {
    return address;
  }
  const uint64_t depth = std::max(own.depth, 1);
  const uint32_t count = depth >= 2 && depth != uint64_t{step_} * own.step_k ? 2 : 1;
  const uint64_t block_bytes =
      std::max(BlockBytes(!is_a_), matrix_type_.may_transpose != 0 ? BlockBytes(is_a_) : 0);
  const uint64_t asked = depth / count * block_bytes / (is_sparse_ ? kSparseRatio : 1);
  buffer_bytes_ =
      std::clamp<uint64_t>(asked, block_bytes, std::max<uint64_t>(block_bytes, 1 << 28));
  return buffers_.Place(KSAN_L1, address, count, buffer_bytes_);
}

void InputFeed::Begin(const Product& product, const KsanMatmulInputs& inputs) {
  buffers_.Release();
  matrix_ = is_a_ ? product.a : product.b;
  lines_ = is_a_ ? product.size.m : product.size.n;
  k_ = product.size.k;
  rows_are_k_ = (matrix_.tensor.is_transposed != 0) == is_a_;
  indices_ = inputs.sparse_indices;
  index_rows_ = RoundUp(product.whole_n, kFractalRows);
  user_tiling_ = inputs.user_tiling;
  user_data_ = inputs.user_data;

  const bool goes_by_block = callback_ != nullptr || is_sparse_ ||
                             (!rows_are_k_ && base_k_ % PerBlock(matrix_type_.element) != 0);
  const uint64_t capacity =
      goes_by_block ? 1 : std::max<uint64_t>(buffer_bytes_ / BlockBytes(rows_are_k_), 1);
  strip_blocks_ = std::min(capacity, DivideUp(k_, base_k_));
  strips_ = std::min<uint64_t>(step_, capacity / strip_blocks_);
}

InputFeed::Region InputFeed::RegionOf(uint32_t band, uint32_t first_k, uint32_t k_blocks) const {
  const uint64_t line = uint64_t{band} * base_lines_;
  const uint64_t k = uint64_t{first_k} * base_k_;
  const uint64_t lines = std::min<uint64_t>(base_lines_, lines_ - line);
  const uint64_t length = std::min(uint64_t{k_blocks} * base_k_, k_ - k);
  return rows_are_k_ ? Region{k, line, length, lines} : Region{line, k, lines, length};
}

uint64_t InputFeed::StripAddress(uint32_t band) const {
  return buffers_.held()->address + band % strips_ * strip_blocks_ * BlockBytes(rows_are_k_);
}

void InputFeed::BringToL1(uint32_t band, uint32_t k) {
  if (IsInL1(matrix_.tensor)) {
    return;
  }
  const std::pair group = {band / strips_, k / strip_blocks_};
  if (!buffers_.held() || group != held_group_) {
    buffers_.Advance();
    held_group_ = group;
    is_loaded_.assign(strips_, false);
  }
  if (is_loaded_[band % strips_]) {
    return;
  }
  is_loaded_[band % strips_] = true;
  const Region region = RegionOf(band, k - k % strip_blocks_, strip_blocks_);
  const Scope scope(core_, *buffers_.held(), matrix_.tensor);
  if (callback_ != nullptr) {
    CallKernel(band, k);
  } else if (is_sparse_) {
    LoadSparse(region, StripAddress(band));
  } else if (matrix_type_.format == KSAN_MATRIX_NZ) {
    LoadFractals(region, StripAddress(band));
  } else {
    LoadRows(region, StripAddress(band), matrix_.pitch);
  }
  Handshake(core_, Pipe::kMte2, Pipe::kMte1);
}

void InputFeed::LoadRows(const Region& region, uint64_t to, uint64_t pitch) const {
  const KsanType element = matrix_type_.element;
  const uint32_t unit = BytesOf(element, 1);
  const uint64_t stride = BytesOf(element, pitch) / unit;
  const uint64_t rows_at_once = stride <= UINT16_MAX && stride != 0 ? region.rows : 1;
  for (uint64_t row = 0; row < region.rows; row += rows_at_once) {
    const KsanNdToNz copy = {
        .destination = to + row * kBlockBytes,
        .source = matrix_.AddressAt(element, (region.row + row) * pitch + region.column),
        .element_size = unit,
        .matrices = 1,
        .rows = static_cast<uint16_t>(rows_at_once),
        .columns = static_cast<uint16_t>(BytesOf(element, region.columns) / unit),
        .source_row_stride = static_cast<uint16_t>(stride),
        .column_stride = static_cast<uint16_t>(HeightInL1(element, region.rows, rows_are_k_)),
        .row_stride = 1};
    ksan_cube_copy_nd_to_nz(&copy);
  }
}

void InputFeed::LoadFractals(const Region& region, uint64_t to) const {
  const KsanType element = matrix_type_.element;
  CopyColumns(
      to, HeightInL1(element, region.rows, rows_are_k_),
      matrix_.AddressAt(element, region.column * matrix_.pitch + region.row * PerBlock(element)),
      matrix_.pitch, RoundUp(region.rows, kFractalRows),
      DivideUp(region.columns, PerBlock(element)));
}

// The indices follow the values in the buffer.
void InputFeed::LoadSparse(const Region& region, uint64_t to) const {
  const Region dense = {region.row, region.column / kSparseRatio, region.rows,
                        DivideUp(region.columns, kSparseRatio)};
  matrix_type_.format == KSAN_MATRIX_NZ ? LoadFractals(dense, to)
                                        : LoadRows(dense, to, matrix_.pitch / kSparseRatio);
  const uint64_t height = RoundUp(dense.rows, kFractalRows);
  const uint64_t columns = DivideUp(dense.columns, kBlockBytes);
  const uint64_t first = dense.column / kBlockBytes * index_rows_ + dense.row;
  const Scope scope(core_, *buffers_.held(), indices_);
  CopyColumns(to + columns * height * kBlockBytes, height / kSparseIndicesPerByte,
              AddressOf(indices_) + first * kIndexBlockBytes, index_rows_ / kSparseIndicesPerByte,
              height / kSparseIndicesPerByte, columns);
}

void InputFeed::CallKernel(uint32_t band, uint32_t k) const {
  const auto lines = static_cast<int32_t>(std::min(base_lines_, lines_ - band * base_lines_));
  const auto length = static_cast<int32_t>(std::min(base_k_, k_ - k * base_k_));
  const KsanMatmulBlock block = {.local = *buffers_.held(),
                                 .gm = matrix_.AddressAt(matrix_type_.element, 0),
                                 .user_tiling = user_tiling_,
                                 .user_data = user_data_,
                                 .row = static_cast<int32_t>(is_a_ ? band : k),
                                 .column = static_cast<int32_t>(is_a_ ? k : band),
                                 .height = is_a_ ? lines : length,
                                 .width = is_a_ ? length : lines};
  callback_(&block);
}

void InputFeed::BringToL0(uint32_t band, uint32_t k, uint64_t address) {
  const KsanType element = matrix_type_.element;
  const bool is_resident = IsInL1(matrix_.tensor);
  const Region region = RegionOf(band, k, 1);
  const Region around =
      is_resident ? Region{} : RegionOf(band, k - k % strip_blocks_, strip_blocks_);
  const uint64_t height =
      is_resident ? matrix_.pitch : HeightInL1(element, around.rows, rows_are_k_);
  const uint64_t start = is_resident ? matrix_.AddressAt(element, 0) : StripAddress(band);
  const Scope scope(core_, is_resident ? matrix_.tensor.local : *buffers_.held());
  if (is_sparse_) {
    const uint64_t fractals =
        DivideUp(region.columns, kSparseRatio * kBlockBytes) * height / kFractalRows;
    ksan_cube_load_sparse(address, start, start + fractals * kFractalBytes, 0, fractals);
    return;
  }
  const uint64_t column = (region.column - around.column) / PerBlock(element);
  LoadBlock(core_,
            {.address = start + (column * height + region.row - around.row) * kBlockBytes,
             .column_stride = height * kBlockBytes,
             .rows = static_cast<uint32_t>(region.rows),
             .columns = static_cast<uint32_t>(region.columns),
             .rows_are_k = rows_are_k_},
            element, is_a_ ? shadow::Space::kL0A : shadow::Space::kL0B, address);
}

}  // namespace ksan::runtime::matmul
