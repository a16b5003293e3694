// A tiling gets its shape, and the number of rows that the buffer takes at a time. The fields that
// steer only the device's series of instructions stay 0.
#include "sdk/tiling/advanced/query.h"
#include "tiling/norm_tiling.h"

namespace AscendC {
namespace {

using ksan::TilingTarget;
using ksan::tiling::AlignUp;
using ksan::tiling::Dim;
using ksan::tiling::PerBlock;
using ksan::tiling::Query;

constexpr int kGamma = 4;

Query OverHidden(const char* name, const ge::Shape& shape, uint32_t size, bool reuses) {
  return Query(name, size, Dim(shape, 0) * Dim(shape, 1), Dim(shape, 2)).Reusing(reuses);
}

Query OverR(const char* name, const ge::Shape& shape, uint32_t size) {
  return Query(name, size, Dim(shape, 0), AlignUp(Dim(shape, 1), PerBlock(size)));
}

Query Group(const ge::Shape& shape, uint32_t size, bool reuses, uint32_t groups) {
  const uint32_t channels = Dim(shape, 1);
  return Query("GroupNorm", size, Dim(shape, 0) * channels,
               AlignUp(Dim(shape, 2) * Dim(shape, 3), PerBlock(size)))
      .Extents({channels, groups != 0 ? channels / groups : 0})
      .Reusing(reuses);
}

Query Batch(const ge::Shape& shape, const ge::Shape& original, uint32_t size, bool is_basic) {
  return Query("BatchNorm", size, Dim(original, 0), Dim(shape, 1) * Dim(shape, 2))
      .Flag(KSAN_SERIES_BASIC_BLOCK, is_basic);
}

bool Suits(const Query& query, const ge::Shape& shape, uint32_t size, bool is_basic) {
  return shape.GetDimNum() == 3 && query.columns() % PerBlock(size) == 0 &&
         (!is_basic ||
          (query.rows() % 8 == 0 && query.columns() % 64 == 0 && query.columns() < 2048));
}

template <typename Tiling>
Tiling WithShape(const ge::Shape& shape, uint32_t used_columns) {
  Tiling tiling;
  tiling.bLength = Dim(shape, 0);
  tiling.sLength = Dim(shape, 1);
  tiling.hLength = Dim(shape, 2);
  tiling.originalHLength = used_columns;
  return tiling;
}

// The rounds in which `rows` of `columns` are taken, `at_once` in each.
template <typename Tiling>
void SetRounds(Tiling& tiling, uint32_t rows, uint32_t columns, uint32_t at_once, uint32_t bytes) {
  tiling.inputXSize = rows * columns;
  tiling.meanVarSize = rows;
  tiling.tmpBufSize = bytes / sizeof(float);
  tiling.oneTmpSize = tiling.inputRoundSize = at_once * columns;
  tiling.meanVarRoundSize = at_once;
  tiling.loopRound = at_once != 0 ? rows / at_once : 0;
  tiling.meanVarTailPos = tiling.loopRound * at_once;
  tiling.meanVarTailSize = rows - tiling.meanVarTailPos;
  tiling.inputTailPos = tiling.meanVarTailPos * columns;
  tiling.inputTailSize = tiling.meanVarTailSize * columns;
}

template <typename Tiling>
Tiling LayerNormTilingOf(const ge::Shape& shape, uint32_t used_columns, uint32_t bytes,
                         uint32_t size, bool reuses) {
  const Query query = OverHidden("LayerNorm", shape, size, reuses);
  auto tiling = WithShape<Tiling>(shape, used_columns);
  tiling.bsCurLength = query.RowsIn(bytes);
  tiling.bshCurLength = tiling.bsCurLength * query.columns();
  tiling.lastDimValueBack = 1.0F / used_columns;
  SetRounds(tiling, query.rows(), query.columns(), tiling.bsCurLength, bytes);
  return tiling;
}

}  // namespace

void GetLayerNormMaxMinTmpSize(const ge::Shape& shape, uint32_t size, bool reuses, uint32_t& most,
                               uint32_t& least) {
  OverHidden("LayerNorm", shape, size, reuses).Sizes(most, least);
}
void GetLayerNormNDTilingInfo(const ge::Shape& shape, uint32_t bytes, uint32_t size, bool reuses,
                              TilingTarget<tiling::LayerNormTiling> target) {
  target.Store(
      LayerNormTilingOf<tiling::LayerNormTiling>(shape, Dim(shape, 3), bytes, size, reuses));
}
void GetLayerNormNDTillingInfo(const ge::Shape& shape, uint32_t bytes, uint32_t size, bool reuses,
                               TilingTarget<tiling::LayerNormTiling> target) {
  GetLayerNormNDTilingInfo(shape, bytes, size, reuses, target);
}

void GetLayerNormGradMaxMinTmpSize(const ge::Shape& shape, uint32_t size, bool reuses,
                                   uint32_t& most, uint32_t& least) {
  OverHidden("LayerNormGrad", shape, size, reuses).Sizes(most, least);
}
void GetLayerNormGradNDTilingInfo(const ge::Shape& shape, uint32_t bytes, uint32_t, bool,
                                  TilingTarget<tiling::LayerNormGradTiling> target) {
  auto tiling = WithShape<tiling::LayerNormGradTiling>(shape, Dim(shape, 3));
  tiling.stackBufferSize = bytes;
  target.Store(tiling);
}

void GetLayerNormGradBetaMaxMinTmpSize(const ge::Shape& shape, uint32_t size, bool reuses,
                                       uint32_t& most, uint32_t& least) {
  OverHidden("LayerNormGradBeta", shape, size, reuses).Sizes(most, least);
}
void GetLayerNormGradBetaNDTilingInfo(const ge::Shape& shape, uint32_t bytes, uint32_t, bool,
                                      TilingTarget<tiling::LayerNormGradBetaTiling> target) {
  auto tiling = WithShape<tiling::LayerNormGradBetaTiling>(shape, Dim(shape, 3));
  tiling.stackBufferSize = bytes / sizeof(float);
  tiling.bsLength = tiling.bLength * tiling.sLength;
  tiling.bshLength = tiling.bsLength * tiling.hLength;
  target.Store(tiling);
}

void GetLayerNormMaxMinTmpSize(const ge::Shape& shape, uint32_t size, bool, bool, bool,
                               uint32_t& most, uint32_t& least) {
  OverR("LayerNormWithRstd", shape, size).Sizes(most, least);
}
void GetLayerNormNDTilingInfo(const ge::Shape& shape, uint32_t bytes, uint32_t size, bool, bool,
                              TilingTarget<tiling::LayerNormSeparateTiling> target) {
  tiling::LayerNormSeparateTiling tiling;
  tiling.aLength = tiling.meanVarSize = Dim(shape, 0);
  tiling.rLength = Dim(shape, 1);
  tiling.inputXSize = tiling.aLength * AlignUp(tiling.rLength, PerBlock(size));
  tiling.tmpBufSize = bytes / sizeof(float);
  tiling.rValueBack = 1.0F / tiling.rLength;
  target.Store(tiling);
}

void GetNormalizeMaxMinTmpSize(const ge::Shape& shape, uint32_t gamma_size, uint32_t size, bool,
                               bool, bool, uint32_t& most, uint32_t& least) {
  OverR("Normalize", shape, size).Size(kGamma, gamma_size).Sizes(most, least);
}

void GetWelfordUpdateMaxMinTmpSize(const ge::Shape& shape, uint32_t size, uint32_t, bool reuses,
                                   bool, uint32_t& most, uint32_t& least) {
  Query("WelfordUpdate", size, shape).Reusing(reuses).Sizes(most, least);
}
void GetWelfordFinalizeMaxMinTmpSize(const ge::Shape& shape, uint32_t size, bool, uint32_t& most,
                                     uint32_t& least) {
  Query("WelfordFinalize", size, 1, Dim(shape, 0)).Sizes(most, least);
}

bool GetDeepNormMaxMinTmpSize(const ge::Shape& shape, uint32_t size, bool reuses, bool is_basic,
                              uint32_t& most, uint32_t& least) {
  const Query query = OverHidden("LayerNorm", shape, size, reuses);
  query.Sizes(most, least);
  return Suits(query, shape, size, is_basic);
}
bool GetDeepNormTilingInfo(const ge::Shape& shape, const ge::Shape& original, uint32_t bytes,
                           uint32_t size, bool reuses, bool is_basic,
                           TilingTarget<tiling::DeepNormTiling> target) {
  const auto tiling =
      LayerNormTilingOf<tiling::DeepNormTiling>(shape, Dim(original, 2), bytes, size, reuses);
  target.Store(tiling);
  return tiling.bsCurLength != 0 &&
         Suits(OverHidden("LayerNorm", shape, size, reuses), shape, size, is_basic);
}

bool GetRmsNormMaxMinTmpSize(const ge::Shape& shape, uint32_t size, uint32_t& most, uint32_t& least,
                             bool is_basic) {
  const Query query = OverHidden("RmsNorm", shape, size, false);
  query.Sizes(most, least);
  return !is_basic || Suits(query, shape, size, true);
}
bool GetRmsNormTilingInfo(const ge::Shape& shape, const ge::Shape& original, uint32_t bytes,
                          uint32_t size, TilingTarget<tiling::RmsNormTiling> target,
                          bool is_basic) {
  const Query query = OverHidden("RmsNorm", shape, size, false);
  auto tiling = WithShape<tiling::RmsNormTiling>(shape, Dim(original, 2));
  tiling.mainBsLength = query.RowsIn(bytes);
  if (tiling.mainBsLength == 0 || !Suits(query, shape, size, is_basic) ||
      tiling.originalHLength == 0 || tiling.originalHLength > tiling.hLength) {
    return false;
  }
  tiling.reciprocalOfHLength = 1.0F / tiling.originalHLength;
  tiling.mainBshLength = tiling.mainBsLength * tiling.hLength;
  tiling.mainBsLengthAlign = AlignUp(tiling.mainBsLength, PerBlock(sizeof(float)));
  tiling.loopRound = query.rows() / tiling.mainBsLength;
  tiling.inputTailPos = tiling.loopRound * tiling.mainBshLength;
  tiling.tailBsLength = query.rows() % tiling.mainBsLength;
  tiling.tailBshLength = tiling.tailBsLength * tiling.hLength;
  target.Store(tiling);
  return true;
}

bool GetBatchNormMaxMinTmpSize(const ge::Shape& shape, const ge::Shape& original, uint32_t size,
                               bool, uint32_t& most, uint32_t& least, bool is_basic) {
  const Query query = Batch(shape, original, size, is_basic);
  query.Sizes(most, least);
  return !is_basic || Suits(query, shape, size, true);
}
bool GetBatchNormNDTilingInfo(const ge::Shape& shape, const ge::Shape& original, uint32_t bytes,
                              uint32_t size, bool, TilingTarget<tiling::BatchNormTiling> target,
                              bool is_basic) {
  const Query query = Batch(shape, original, size, is_basic);
  if (!Suits(query, shape, size, is_basic) || bytes < query.Least()) {
    return false;
  }
  tiling::BatchNormTiling tiling;
  tiling.originalBLength = query.rows();
  tiling.meanVarSize = query.columns();
  tiling.tmpBufSize = bytes / sizeof(float);
  tiling.firstDimValueBack = 1.0F / query.rows();
  target.Store(tiling);
  return true;
}

void GetGroupNormMaxMinTmpSize(const ge::Shape& shape, uint32_t size, bool reuses, uint32_t groups,
                               uint32_t& most, uint32_t& least) {
  Group(shape, size, reuses, groups).Sizes(most, least);
}
void GetGroupNormNDTilingInfo(const ge::Shape& shape, uint32_t bytes, uint32_t size, bool reuses,
                              uint32_t groups, TilingTarget<tiling::GroupNormTiling> target) {
  const Query query = Group(shape, size, reuses, groups);
  tiling::GroupNormTiling tiling;
  tiling.n = Dim(shape, 0);
  tiling.c = Dim(shape, 1);
  tiling.hw = Dim(shape, 2) * Dim(shape, 3);
  tiling.g = groups;
  tiling.d = groups != 0 ? tiling.c / groups : 0;
  tiling.hwAlignSize = query.columns();
  tiling.dhwAlignSize = tiling.d * tiling.hwAlignSize;
  tiling.bsCurLength = std::min(query.RowsIn(bytes), tiling.n * groups);
  tiling.bshCurLength = tiling.bsCurLength * tiling.dhwAlignSize;
  tiling.factor = 1.0F / (tiling.d * tiling.hw);
  SetRounds(tiling, tiling.n * groups, tiling.dhwAlignSize, tiling.bsCurLength, bytes);
  target.Store(tiling);
}

}  // namespace AscendC
