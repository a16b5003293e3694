// A tiling gets its shape. The fields that steer only the device's series of instructions stay 0.
#include "sdk/tiling/advanced/query.h"
#include "tiling/shape_tiling.h"

namespace AscendC {
namespace {

using ksan::TilingTarget;
using ksan::tiling::AlignUp;
using ksan::tiling::CountOf;
using ksan::tiling::Dim;
using ksan::tiling::LastDim;
using ksan::tiling::PerBlock;
using ksan::tiling::Query;
using ksan::tiling::RowsOf;
using Platform = platform_ascendc::PlatformAscendC;

constexpr uint32_t kRecordBytes = 8;
constexpr uint32_t kFractal = 16;

Query TopK(int32_t inner, int32_t outter, uint32_t size, bool has_labels, TopKMode mode,
           bool is_largest) {
  constexpr int kLabels = 3;
  return Query("TopK", size, outter, inner)
      .Given(kLabels, has_labels)
      .Flag(KSAN_SERIES_SMALL_ROWS, mode == TopKMode::TOPK_NSMALL)
      .Flag(KSAN_SERIES_SMALLEST, !is_largest);
}

}  // namespace

uint32_t GetConcatTmpSize(const Platform&, uint32_t, uint32_t) { return 0; }
uint32_t GetSortTmpSize(const Platform&, uint32_t count, uint32_t) { return count * kRecordBytes; }
void GetSortMaxMinTmpSize(const ge::Shape& shape, ge::DataType, ge::DataType, bool,
                          const SortConfig&, uint32_t& most, uint32_t& least) {
  most = least = CountOf(shape) * kRecordBytes;
}

bool GetTopKMaxMinTmpSize(const Platform&, int32_t inner, int32_t outter, bool, bool has_labels,
                          TopKMode mode, bool is_largest, uint32_t size, uint32_t& most,
                          uint32_t& least) {
  TopK(inner, outter, size, has_labels, mode, is_largest).Sizes(most, least);
  return true;
}
bool TopKTilingFunc(const Platform&, int32_t inner, int32_t outter, int32_t k, uint32_t size,
                    bool has_labels, TopKMode mode, bool is_largest,
                    TilingTarget<tiling::TopkTiling> target) {
  if (size == 0) {
    return false;
  }
  tiling::TopkTiling tiling;
  tiling.tmpLocalSize = TopK(inner, outter, size, has_labels, mode, is_largest).Least() / size;
  tiling.allDataSize = inner * outter;
  tiling.kAlignFourBytes = AlignUp(k, PerBlock(4));
  tiling.kAlignTwoBytes = AlignUp(k, PerBlock(2));
  target.Store(tiling);
  return true;
}

void GetBroadCastMaxMinTmpSize(const Platform&, const ge::Shape& from, const ge::Shape& to,
                               uint32_t size, bool, uint32_t& most, uint32_t& least) {
  Query("Broadcast", size, to).Extents({RowsOf(from), LastDim(from)}).Sizes(most, least);
}

void GetPadMaxMinTmpSize(const ge::Shape& shape, uint32_t size, uint32_t& most, uint32_t& least) {
  Query("Pad", size, shape).Sizes(most, least);
}
void PadTilingFunc(const ge::Shape& shape, const ge::Shape& original, uint32_t, uint32_t,
                   TilingTarget<tiling::PadTiling> target) {
  target.Store(
      {.srcHeight = Dim(shape, 0), .srcWidth = Dim(shape, 1), .srcOriWidth = Dim(original, 1)});
}

void GetUnPadMaxMinTmpSize(const Platform&, const ge::Shape& shape, uint32_t size, uint32_t& most,
                           uint32_t& least) {
  Query("UnPad", size, shape).Sizes(most, least);
}
void UnPadTilingFunc(const ge::Shape& shape, uint32_t, uint32_t,
                     TilingTarget<tiling::UnPadTiling> target) {
  target.Store({.srcHeight = Dim(shape, 0), .srcWidth = Dim(shape, 1)});
}

void GetTransposeMaxMinTmpSize(const ge::Shape& shape, uint32_t size, uint32_t type, uint32_t& most,
                               uint32_t& least) {
  Query("Transpose", size, 0, 0)
      .Extents({Dim(shape, 0), Dim(shape, 1), Dim(shape, 2), Dim(shape, 3), type})
      .Sizes(most, least);
}
void GetTransposeTilingInfo(const ge::Shape& shape, uint32_t, uint32_t size, uint32_t type,
                            TilingTarget<tiling::ConfusionTransposeTiling> target) {
  enum { kNz2Nz = 2, kSplitNz = 3, kPlain = 7 };
  tiling::ConfusionTransposeTiling tiling{
      .param0 = PerBlock(size), .param1 = Dim(shape, 0), .param2 = Dim(shape, 1)};
  const uint32_t rows = AlignUp(Dim(shape, 2), kFractal);
  if (type <= kNz2Nz) {
    tiling.param3 = AlignUp(Dim(shape, 3), kFractal);
    tiling.param4 = rows;
  } else if (type < kPlain) {
    tiling.param3 = Dim(shape, 3);
    (type == kSplitNz ? tiling.param7 : tiling.param6) = rows / kFractal;
  }
  target.Store(tiling);
}

bool GetTransDataMaxMinTmpSize(const Platform&, const ge::Shape& from, const ge::Shape& to,
                               ge::DataType, const TransDataConfig& config, uint32_t& most,
                               uint32_t& least) {
  const bool to_plain = config.dstFormat == DataFormat::NCDHW;
  const ge::Shape& plain = to_plain ? to : from;
  const DataFormat packed = to_plain ? config.srcFormat : config.dstFormat;
  Query("TransData", 2, 0, 0)
      .Extents({Dim(plain, 0), Dim(plain, 1), Dim(plain, 2), Dim(plain, 3) * Dim(plain, 4)})
      .Flag(KSAN_SERIES_FRACTAL, packed == DataFormat::FRACTAL_Z_3D)
      .Flag(KSAN_SERIES_SWAPPED, to_plain)
      .Sizes(most, least);
  return plain.GetDimNum() == 5 && (to_plain || config.srcFormat == DataFormat::NCDHW) &&
         (packed == DataFormat::FRACTAL_Z_3D || packed == DataFormat::NDC1HWC0);
}

}  // namespace AscendC
