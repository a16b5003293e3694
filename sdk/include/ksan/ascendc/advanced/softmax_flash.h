// The forms of SoftMax that take a row in pieces, and carry its statistics from one to the next.
#pragma once

#include "kernel_tiling/softmax_split.h"
#include "ksan/ascendc/advanced/softmax.h"

namespace AscendC {

struct SoftMaxParams {
  uint32_t srcM = 0;
  uint32_t srcK = 0;
  uint32_t oriSrcM = 0;
  uint32_t oriSrcK = 0;
  uint32_t loopCnt = 1;
  uint32_t splitMeanCnt = 8;
  float alpha = 0.9375F;
};

template <typename T, bool isReuseSource = false, bool isBasicBlock = false, typename S>
__aicore__ inline void SoftmaxFlash(ksan::Ref<T> dst, ksan::Ref<S> sum, ksan::Ref<S> max,
                                    ksan::Ref<T> src, ksan::Ref<T> expMax, ksan::Ref<S> inSum,
                                    ksan::Ref<S> inMax, ksan::Ref<uint8_t> sharedTmpBuffer,
                                    const SoftMaxTiling& tiling, bool isUpdate = false,
                                    const SoftMaxShapeInfo& info = {}) {
  KSAN_REQUIRE_TYPE(SoftmaxFlash, S, T, float);
  ksan::OverRows<isBasicBlock, false>(
      ksan::Series("SoftmaxFlash", dst, sum, max, src, expMax, inSum, inMax), src, tiling, info)
      .Flag(KSAN_SERIES_UPDATE, isUpdate)
      .Run(sharedTmpBuffer);
}
template <typename T, bool isReuseSource = false, bool isBasicBlock = false, typename S>
__aicore__ inline void SoftmaxFlash(ksan::Ref<T> dst, ksan::Ref<S> sum, ksan::Ref<S> max,
                                    ksan::Ref<T> src, ksan::Ref<T> expMax, ksan::Ref<S> inSum,
                                    ksan::Ref<S> inMax, const SoftMaxTiling& tiling,
                                    bool isUpdate = false, const SoftMaxShapeInfo& info = {}) {
  SoftmaxFlash<T, false, isBasicBlock>(dst, sum, max, src, expMax, inSum, inMax, ksan::FreeSpace(),
                                       tiling, isUpdate, info);
}

#define KSAN_FLASH_OPTIONS                                                      \
  bool isUpdate = false, bool isReuseSource = false, bool isBasicBlock = false, \
       bool isDataFormatNZ = false, const SoftmaxConfig &config = SOFTMAX_DEFAULT_CFG
#define KSAN_SAME_OPTIONS isUpdate, isReuseSource, isBasicBlock, isDataFormatNZ, config

template <typename T, KSAN_FLASH_OPTIONS, typename S>
__aicore__ inline void SoftmaxFlashV2(ksan::Ref<T> dst, ksan::Ref<S> expSum, ksan::Ref<S> max,
                                      ksan::Ref<T> src, ksan::Ref<T> expMax, ksan::Ref<S> inExpSum,
                                      ksan::Ref<S> inMax, ksan::Ref<uint8_t> sharedTmpBuffer,
                                      const SoftMaxTiling& tiling,
                                      const SoftMaxShapeInfo& info = {}) {
  KSAN_REQUIRE_TYPE(SoftmaxFlashV2, S, T, float);
  ksan::OverRows<isBasicBlock, isDataFormatNZ>(
      ksan::Series("SoftmaxFlashV2", dst, expSum, max, src, expMax, inExpSum, inMax), src, tiling,
      info)
      .Flag(KSAN_SERIES_UPDATE, isUpdate)
      .Flag(KSAN_SERIES_NARROW, config.mode == SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC)
      .Run(sharedTmpBuffer);
}
template <typename T, KSAN_FLASH_OPTIONS, typename S>
__aicore__ inline void SoftmaxFlashV2(ksan::Ref<T> dst, ksan::Ref<S> expSum, ksan::Ref<S> max,
                                      ksan::Ref<T> src, ksan::Ref<T> expMax, ksan::Ref<S> inExpSum,
                                      ksan::Ref<S> inMax, const SoftMaxTiling& tiling,
                                      const SoftMaxShapeInfo& info = {}) {
  SoftmaxFlashV2<T, KSAN_SAME_OPTIONS>(dst, expSum, max, src, expMax, inExpSum, inMax,
                                       ksan::FreeSpace(), tiling, info);
}

// This form also gives the maximum of the piece alone.
template <typename T, KSAN_FLASH_OPTIONS>
__aicore__ inline void SoftmaxFlashV2(ksan::Ref<T> dst, ksan::Ref<T> outReduceMax,
                                      ksan::Ref<T> expSum, ksan::Ref<T> max, ksan::Ref<T> src,
                                      ksan::Ref<T> expMax, ksan::Ref<T> inExpSum,
                                      ksan::Ref<T> inMax, ksan::Ref<uint8_t> sharedTmpBuffer,
                                      const SoftMaxTiling& tiling,
                                      const SoftMaxShapeInfo& info = {}) {
  if (config.mode != SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC) {
    ksan_invalid_parameter(
        "with outReduceMax the call does nothing, unless its mode is SOFTMAX_OUTPUT_WITHOUT_BRC");
    return;
  }
  ksan::OverRows<isBasicBlock, false>(
      ksan::Series("SoftmaxFlashV2", dst, expSum, max, src, expMax, inExpSum, inMax, outReduceMax),
      src, tiling, info)
      .Flag(KSAN_SERIES_UPDATE, isUpdate)
      .Flag(KSAN_SERIES_NARROW)
      .Run(sharedTmpBuffer);
}
template <typename T, KSAN_FLASH_OPTIONS>
__aicore__ inline void SoftmaxFlashV2(ksan::Ref<T> dst, ksan::Ref<T> outReduceMax,
                                      ksan::Ref<T> expSum, ksan::Ref<T> max, ksan::Ref<T> src,
                                      ksan::Ref<T> expMax, ksan::Ref<T> inExpSum,
                                      ksan::Ref<T> inMax, const SoftMaxTiling& tiling,
                                      const SoftMaxShapeInfo& info = {}) {
  SoftmaxFlashV2<T, KSAN_SAME_OPTIONS>(dst, outReduceMax, expSum, max, src, expMax, inExpSum, inMax,
                                       ksan::FreeSpace(), tiling, info);
}

template <typename T, typename U, KSAN_FLASH_OPTIONS>
__aicore__ inline void SoftmaxFlashV3(ksan::Ref<T> dst, ksan::Ref<U> mean, ksan::Ref<U> expSum,
                                      ksan::Ref<U> max, ksan::Ref<T> src, ksan::Ref<T> expMax,
                                      ksan::Ref<U> inMean, ksan::Ref<U> inExpSum,
                                      ksan::Ref<U> inMax, ksan::Ref<uint8_t> sharedTmpBuffer,
                                      const SoftMaxTiling& tiling, const SoftMaxParams& params) {
  KSAN_REQUIRE_TYPE(SoftmaxFlashV3, T, half);
  KSAN_REQUIRE_TYPE(SoftmaxFlashV3, U, float);
  ksan::OverRows<isBasicBlock, false>(
      ksan::Series("SoftmaxFlashV3", dst, expSum, max, src, expMax, inExpSum, inMax, mean, inMean),
      src, tiling, {params.srcM, params.srcK, params.oriSrcM, params.oriSrcK})
      .Flag(KSAN_SERIES_UPDATE, isUpdate)
      .Extents(params.loopCnt, params.splitMeanCnt)
      .Scalars(params.alpha)
      .Run(sharedTmpBuffer);
}
template <typename T, typename U, KSAN_FLASH_OPTIONS>
__aicore__ inline void SoftmaxFlashV3(ksan::Ref<T> dst, ksan::Ref<U> mean, ksan::Ref<U> expSum,
                                      ksan::Ref<U> max, ksan::Ref<T> src, ksan::Ref<T> expMax,
                                      ksan::Ref<U> inMean, ksan::Ref<U> inExpSum,
                                      ksan::Ref<U> inMax, const SoftMaxTiling& tiling,
                                      const SoftMaxParams& params) {
  SoftmaxFlashV3<T, U, KSAN_SAME_OPTIONS>(dst, mean, expSum, max, src, expMax, inMean, inExpSum,
                                          inMax, ksan::FreeSpace(), tiling, params);
}

#undef KSAN_SAME_OPTIONS
#undef KSAN_FLASH_OPTIONS

// The work space counts floats.
__aicore__ constexpr SoftMaxTiling SoftMaxFlashV2TilingFuncImpl(
    const uint32_t srcM, const uint32_t srcK, const uint32_t dataTypeSize1,
    const uint32_t dataTypeSize2, const uint32_t localWorkSpaceSize,
    const bool /*isUpdate*/ = false, const bool isBasicBlock = false,
    const bool /*isDataFormatNZ*/ = false, const bool /*isFlashOutputBrc*/ = false) {
  const uint32_t per_block = ONE_BLK_SIZE / dataTypeSize2;
  const bool is_basic = isBasicBlock && srcK % 64 == 0 && srcM % 8 == 0;
  const uint32_t floats = per_block + (is_basic && srcK == 1024 ? 128 : 64) +
                          (dataTypeSize1 == sizeof(half) ? srcK + (is_basic ? 0 : per_block) : 0);
  return ksan::SplitSoftMax<SoftMaxTiling>(srcM, srcK, per_block, localWorkSpaceSize / floats);
}

// The work space counts bytes.
__aicore__ constexpr SoftMaxTiling SoftMaxFlashV2TilingFunc(
    const SoftMaxShapeInfo& shapeInfo, const uint32_t dataTypeSize1, const uint32_t dataTypeSize2,
    const uint32_t localWorkSpaceSize, const bool isUpdate = false, const bool isBasicBlock = false,
    const bool isDataFormatNZ = false, const bool isFlashOutputBrc = false) {
  return SoftMaxFlashV2TilingFuncImpl(shapeInfo.srcM, shapeInfo.srcK, dataTypeSize1, dataTypeSize2,
                                      localWorkSpaceSize / sizeof(float), isUpdate, isBasicBlock,
                                      isDataFormatNZ, isFlashOutputBrc);
}

}  // namespace AscendC
