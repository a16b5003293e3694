#include "runtime/matmul/result_store.h"

#include "runtime/matmul/checks.h"
#include "runtime/matmul/input_feed.h"

namespace ksan::runtime::matmul {
namespace {

constexpr uint64_t kScaleBytes = sizeof(uint64_t);
constexpr uint64_t kFbUnit = 128;

// QuantMode_t's values. The form with a scale for each column is one less.
enum Quantization : uint8_t {
  kNoQuant = 0,
  kFloatToHalf = 1,
  kIntToInt8 = 9,
  kIntToHalf = 11,
  kFloatToBfloat = 16,
  kFloatToInt8 = 24
};

}  // namespace

bool ResultStore::needs_scale() const {
  return SizeInBits(type_.c.element) < (SumTypeOf(type_) == KSAN_I32 ? 32 : 16);
}

uint32_t ResultStore::Place(const KsanMatmulTiling& tiling, uint32_t address) {
  base_ = tiling.base;
  return needs_scale() ? scales_.Place(KSAN_L1, address, 1, RoundUp(base_.n * kScaleBytes, kFbUnit))
                       : address;
}

uint8_t ResultStore::QuantizationFor(const KsanMatmulInputs& inputs) const {
  const KsanType to = type_.c.element;
  if (!needs_scale()) {
    return to == KSAN_F16 ? kFloatToHalf : to == KSAN_BF16 ? kFloatToBfloat : kNoQuant;
  }
  const uint8_t scalar = SumTypeOf(type_) == KSAN_F32 ? kFloatToInt8
                         : to == KSAN_F16             ? kIntToHalf
                                                      : kIntToInt8;
  return scalar - (inputs.scales.place != KSAN_NO_OPERAND ? 1 : 0);
}

KsanFixpipe ResultStore::Describe(const KsanLocalTensor& sums, const Tile& tile,
                                  const Destination& to) const {
  const KsanType element = type_.c.element;
  const uint64_t row = to.is_sequential ? 0 : uint64_t{tile.row} * base_.m;
  const uint64_t column = to.is_sequential ? 0 : uint64_t{tile.column} * base_.n;
  const uint64_t whole_height = RoundUp(tile.height, kFractalRows);
  KsanFixpipe copy = {.source = sums.address,
                      .to = IsInL1(to.matrix.tensor) ? KSAN_L1 : KSAN_GM,
                      .from_type = SumTypeOf(type_),
                      .to_bits = SizeInBits(element),
                      .m = static_cast<uint16_t>(tile.height),
                      .source_stride = static_cast<uint16_t>(whole_height)};
  if (type_.c.format == KSAN_MATRIX_NZ) {
    const uint64_t group = GroupWidthOf(type_);
    const uint64_t rows = to.is_sequential ? whole_height : to.matrix.pitch;
    copy.destination = to.matrix.AddressAt(element, column * rows + row * group);
    copy.destination_stride = BytesOf(element, rows * group) / kBlockBytes;
    copy.n = RoundUp(tile.width, std::min<uint64_t>(group, kFractalRows));
    copy.m = type_.splits_channels != 0 ? whole_height : tile.height;
    copy.splits_channels = type_.splits_channels;
  } else {
    copy.n = RoundUp(tile.width, type_.c.format == KSAN_MATRIX_ND_ALIGN ? PerBlock(element) : 1);
    copy.destination_stride = to.is_sequential ? copy.n : to.matrix.pitch;
    copy.destination = to.matrix.AddressAt(element, row * to.matrix.pitch + column);
    copy.makes_rows = 1;
  }
  return copy;
}

void ResultStore::CheckRoom(const KsanFixpipe& copy, const KsanMatmulOperand& tensor) const {
  const KsanType element = type_.c.element;
  const uint64_t group = GroupWidthOf(type_);
  const uint64_t span =
      copy.makes_rows != 0
          ? BytesOf(element, (copy.m - 1) * uint64_t{copy.destination_stride} + copy.n)
          : (DivideUp(copy.n, group) - 1) * copy.destination_stride * kBlockBytes +
                BytesOf(element, copy.m * ((copy.n - 1) % group + 1));
  CheckStagedSize(core_, "C", tensor, copy.destination + span);
}

// Returns where in L1 the tile's scales are.
uint64_t ResultStore::LoadScales(const KsanMatmulOperand& scales, const Tile& tile) {
  const uint64_t first = AddressOf(scales) + uint64_t{tile.column} * base_.n * kScaleBytes;
  if (IsInL1(scales)) {
    return first;
  }
  const Scope scope(core_, scales_.Advance(), scales);
  const uint64_t count = RoundUp(tile.width, type_.c.format == KSAN_MATRIX_NZ ? kFractalRows : 1);
  LoadVector(scales_.held()->address, first, count * kScaleBytes);
  Handshake(core_, Pipe::kMte2, Pipe::kFix);
  return scales_.held()->address;
}

void ResultStore::Store(const KsanLocalTensor& sums, const Tile& tile, const Destination& to,
                        const KsanMatmulInputs& inputs) {
  const bool has_vector = needs_scale() && inputs.scales.place != KSAN_NO_OPERAND;
  if (needs_scale() && !has_vector && inputs.has_scale == 0) {
    core_.InvalidParameter("C's type needs SetQuantScalar or SetQuantVector first");
  }
  KsanFixpipe copy = Describe(sums, tile, to);
  copy.quantization = QuantizationFor(inputs);
  CheckRoom(copy, to.matrix.tensor);
  const uint64_t scales = has_vector ? LoadScales(inputs.scales, tile) : 0;
  if (to.atomic != KSAN_ATOMIC_NONE) {
    ksan_set_atomic_type(type_.c.element);
    ksan_set_atomic_op(static_cast<KsanAtomicOp>(to.atomic));
  }
  if (type_.store_c != nullptr) {
    const KsanMatmulBlock block = {.local = sums,
                                   .gm = copy.destination,
                                   .user_tiling = inputs.user_tiling,
                                   .user_data = inputs.user_data,
                                   .row = static_cast<int32_t>(tile.row),
                                   .column = static_cast<int32_t>(tile.column),
                                   .height = static_cast<int32_t>(tile.height),
                                   .width = static_cast<int32_t>(tile.width),
                                   .stride = copy.destination_stride,
                                   .quantization = copy.quantization,
                                   .scale = inputs.scale,
                                   .scales_in_l1 = scales};
    type_.store_c(&block);
  } else {
    if (has_vector) {
      const KsanCubeCopy to_fb = {
          .source = scales,
          .to = KSAN_FB,
          .count = 1,
          .length = static_cast<uint16_t>(DivideUp(tile.width * kScaleBytes, kFbUnit)),
          .to_type = KSAN_U8,
          .from_type = KSAN_U8};
      const Scope scope(core_, IsInL1(inputs.scales) ? inputs.scales.local : *scales_.held());
      core_.Barrier(Pipe::kFix);
      ksan_cube_copy(&to_fb);
      core_.Barrier(Pipe::kFix);
      ksan_cube_set_register(KSAN_FIXPIPE_CONFIG, 0);
    } else if (needs_scale()) {
      ksan_cube_set_register(KSAN_FIXPIPE_SCALE, inputs.scale);
    }
    ksan_cube_set_register(KSAN_FIXPIPE_MATRICES, 1);
    const Scope scope(core_, sums, to.matrix.tensor);
    ksan_cube_fixpipe(&copy);
  }
  if (to.atomic != KSAN_ATOMIC_NONE) {
    ksan_set_atomic_op(KSAN_ATOMIC_NONE);
  }
  scales_.Release();
}

}  // namespace ksan::runtime::matmul
