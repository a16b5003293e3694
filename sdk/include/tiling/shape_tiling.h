// The scratch sizes and tilings of the calls that sort, pad and rearrange.
#pragma once

#include "tiling/advanced_tiling_data.h"
#include "tiling/platform/platform_ascendc.h"

#ifndef KSAN_OPERATOR_KERNEL

namespace AscendC {

enum class SortType { RADIX_SORT, MERGE_SORT };

struct SortConfig {
  SortType type = SortType::RADIX_SORT;
  bool isDescend = false;
  bool hasSrcIndex = false;
  bool hasDstIndex = false;
};

#pragma GCC visibility push(default)

uint32_t GetConcatTmpSize(const platform_ascendc::PlatformAscendC& platform, uint32_t elemCount,
                          uint32_t dataTypeSize);
uint32_t GetSortTmpSize(const platform_ascendc::PlatformAscendC& platform, uint32_t elemCount,
                        uint32_t dataTypeSize);
// This chip has the merge sort alone, so that is what the size is for.
void GetSortMaxMinTmpSize(const ge::Shape& srcShape, ge::DataType valueType, ge::DataType indexType,
                          bool isReuseSource, const SortConfig& config, uint32_t& maxValue,
                          uint32_t& minValue);

bool GetTopKMaxMinTmpSize(const platform_ascendc::PlatformAscendC& platform, int32_t inner,
                          int32_t outter, bool isReuseSource, bool isInitIndex, TopKMode mode,
                          bool isLargest, uint32_t dataTypeSize, uint32_t& maxValue,
                          uint32_t& minValue);
bool TopKTilingFunc(const platform_ascendc::PlatformAscendC& platform, int32_t inner,
                    int32_t outter, int32_t k, uint32_t dataTypeSize, bool isInitIndex,
                    TopKMode mode, bool isLargest,
                    ksan::TilingTarget<tiling::TopkTiling> topKTiling);

void GetBroadCastMaxMinTmpSize(const platform_ascendc::PlatformAscendC& platform,
                               const ge::Shape& srcShape, const ge::Shape& dstShape,
                               uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                               uint32_t& minValue);

void GetPadMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue,
                         uint32_t& minValue);
void PadTilingFunc(const ge::Shape& srcShape, const ge::Shape& oriSrcShape,
                   uint32_t stackBufferSize, uint32_t typeSize,
                   ksan::TilingTarget<tiling::PadTiling> tiling);
void GetUnPadMaxMinTmpSize(const platform_ascendc::PlatformAscendC& platform,
                           const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue,
                           uint32_t& minValue);
void UnPadTilingFunc(const ge::Shape& srcShape, uint32_t stackBufferSize, uint32_t typeSize,
                     ksan::TilingTarget<tiling::UnPadTiling> tiling);

// The shape is B, N, S and H / N, or the two extents of a plain matrix.
void GetTransposeMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize,
                               uint32_t transposeTypeIn, uint32_t& maxValue, uint32_t& minValue);
void GetTransposeTilingInfo(const ge::Shape& srcShape, uint32_t stackBufferSize, uint32_t typeSize,
                            uint32_t transposeTypeIn,
                            ksan::TilingTarget<tiling::ConfusionTransposeTiling> tiling);

bool GetTransDataMaxMinTmpSize(const platform_ascendc::PlatformAscendC& platform,
                               const ge::Shape& srcShape, const ge::Shape& dstShape,
                               ge::DataType dataType, const TransDataConfig& config,
                               uint32_t& maxValue, uint32_t& minValue);

#pragma GCC visibility pop

}  // namespace AscendC

#endif
