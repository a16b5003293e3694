#include "kernel_tiling/softmax_split.h"
#include "sdk/tiling/advanced/query.h"
#include "tiling/softmax_tiling.h"

namespace AscendC {
namespace {

using ksan::TilingTarget;
using ksan::tiling::Query;
using Target = TilingTarget<tiling::SoftMaxTiling>;

constexpr int kSum = 1;

Query Grad(const ge::Shape& shape, uint32_t size, bool is_front) {
  return Query("SoftmaxGrad", size, shape).Flag(KSAN_SERIES_FRONT, is_front);
}

Query Flash(const ge::Shape& shape, uint32_t size, bool is_update) {
  return Query("SoftmaxFlash", size, shape).Flag(KSAN_SERIES_UPDATE, is_update);
}

Query FlashV2(const ge::Shape& shape, uint32_t size, uint32_t statistic_size, bool is_basic,
              bool is_narrow) {
  return Query("SoftmaxFlashV2", size, shape)
      .Size(kSum, statistic_size)
      .Flag(KSAN_SERIES_BASIC_BLOCK, is_basic)
      .Flag(KSAN_SERIES_NARROW, is_narrow);
}

Query FlashV3(const ge::Shape& shape, uint32_t size, uint32_t statistic_size) {
  return Query("SoftmaxFlashV3", size, shape).Size(kSum, statistic_size);
}

template <typename Tiling>
void Split(const Query& query, uint32_t statistic_size, uint32_t bytes,
           TilingTarget<Tiling> target) {
  target.Store(ksan::SplitSoftMax<Tiling>(
      query.rows(), query.columns(), ksan::tiling::PerBlock(statistic_size), query.RowsIn(bytes)));
}

bool IsBasicBlock(uint32_t columns, uint32_t tail_rows, uint32_t size) {
  return size != 0 && tail_rows == 0 && columns >= 256 / size && columns < 2048 &&
         columns % 64 == 0;
}

}  // namespace

uint32_t GetSoftMaxMaxTmpSize(const ge::Shape& shape, uint32_t size, bool) {
  return Query("SoftMax", size, shape).Most();
}
uint32_t GetSoftMaxMinTmpSize(const ge::Shape& shape, uint32_t size, bool) {
  return Query("SoftMax", size, shape).Least();
}
void SoftMaxTilingFunc(const ge::Shape& shape, uint32_t size, uint32_t bytes, Target target) {
  Split(Query("SoftMax", size, shape), size, bytes, target);
}

uint32_t GetLogSoftMaxMaxTmpSize(const ge::Shape& shape, uint32_t size, bool) {
  return Query("LogSoftMax", size, shape).Most();
}
uint32_t GetLogSoftMaxMinTmpSize(const ge::Shape& shape, uint32_t size, bool) {
  return Query("LogSoftMax", size, shape).Least();
}
void LogSoftMaxTilingFunc(const ge::Shape& shape, uint32_t size, uint32_t bytes,
                          TilingTarget<tiling::LogSoftMaxTiling> target) {
  Split(Query("LogSoftMax", size, shape), size, bytes, target);
}

uint32_t GetSoftMaxGradMaxTmpSize(const ge::Shape& shape, uint32_t size, bool is_front, bool) {
  return Grad(shape, size, is_front).Most();
}
uint32_t GetSoftMaxGradMinTmpSize(const ge::Shape& shape, uint32_t size, bool is_front, bool) {
  return Grad(shape, size, is_front).Least();
}
void SoftMaxGradTilingFunc(const ge::Shape& shape, uint32_t size, uint32_t bytes, Target target,
                           bool is_front) {
  Split(Grad(shape, size, is_front), size, bytes, target);
}

uint32_t GetSoftMaxFlashMaxTmpSize(const ge::Shape& shape, uint32_t size, bool is_update, bool) {
  return Flash(shape, size, is_update).Most();
}
uint32_t GetSoftMaxFlashMinTmpSize(const ge::Shape& shape, uint32_t size, bool is_update, bool) {
  return Flash(shape, size, is_update).Least();
}
void SoftMaxFlashTilingFunc(const ge::Shape& shape, uint32_t size, uint32_t bytes, Target target,
                            bool is_update) {
  Split(Flash(shape, size, is_update), size, bytes, target);
}

uint32_t GetSoftMaxFlashV2MaxTmpSize(const ge::Shape& shape, uint32_t size, uint32_t statistic_size,
                                     bool, bool is_basic, bool is_narrow) {
  return FlashV2(shape, size, statistic_size, is_basic, is_narrow).Most();
}
uint32_t GetSoftMaxFlashV2MinTmpSize(const ge::Shape& shape, uint32_t size, uint32_t statistic_size,
                                     bool, bool is_basic, bool is_narrow) {
  return FlashV2(shape, size, statistic_size, is_basic, is_narrow).Least();
}
void SoftMaxFlashV2TilingFunc(const ge::Shape& shape, uint32_t size, uint32_t statistic_size,
                              uint32_t bytes, Target target, bool, bool is_basic, bool is_narrow) {
  Split(FlashV2(shape, size, statistic_size, is_basic, is_narrow), statistic_size, bytes, target);
}

void GetSoftMaxFlashV3MaxMinTmpSize(const ge::Shape& shape, uint32_t size, uint32_t statistic_size,
                                    uint32_t& most, uint32_t& least, bool, bool) {
  FlashV3(shape, size, statistic_size).Sizes(most, least);
}
void SoftMaxFlashV3TilingFunc(const ge::Shape& shape, uint32_t size, uint32_t statistic_size,
                              uint32_t bytes, Target target, bool, bool) {
  Split(FlashV3(shape, size, statistic_size), statistic_size, bytes, target);
}

bool IsBasicBlockInSoftMax(const tiling::SoftMaxTiling& tiling, uint32_t size) {
  return IsBasicBlock(tiling.srcK, tiling.tailM, size);
}
bool IsBasicBlockInSoftMax(const optiling::SoftMaxTiling& tiling, uint32_t size) {
  return IsBasicBlock(tiling.get_srcK(), tiling.get_tailM(), size);
}

}  // namespace AscendC
