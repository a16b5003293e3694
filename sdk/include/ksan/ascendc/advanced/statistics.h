// What goes with LayerNorm: its gradients, and Welford's statistics for rows that come in pieces.
#pragma once

#include "ksan/ascendc/advanced/norm.h"

namespace AscendC {

struct LayerNormGradShapeInfo {
  DataFormat dataFormat = DataFormat::ND;
};

template <typename T, bool isReuseSource = false>
__aicore__ inline void LayerNormGrad(ksan::Ref<T> pdX, ksan::Ref<T> resForGamma, ksan::Ref<T> dy,
                                     ksan::Ref<T> inputX, ksan::Ref<T> variance, ksan::Ref<T> mean,
                                     ksan::Ref<T> gamma, ksan::Ref<uint8_t> sharedTmpBuffer,
                                     T epsilon, const LayerNormGradTiling& tiling,
                                     const LayerNormGradShapeInfo& shapeInfo = {}) {
  if (shapeInfo.dataFormat != DataFormat::ND) {
    ksan_invalid_parameter("LayerNormGrad takes only DataFormat::ND");
  }
  ksan::OverHidden<T>(
      ksan::Series("LayerNormGrad", pdX, resForGamma, dy, inputX, variance, mean, gamma), tiling)
      .Scalars(epsilon)
      .Reusing(isReuseSource)
      .Run(sharedTmpBuffer);
}
template <typename T, bool isReuseSource = false>
__aicore__ inline void LayerNormGrad(ksan::Ref<T> pdX, ksan::Ref<T> resForGamma, ksan::Ref<T> dy,
                                     ksan::Ref<T> inputX, ksan::Ref<T> variance, ksan::Ref<T> mean,
                                     ksan::Ref<T> gamma, T epsilon,
                                     const LayerNormGradTiling& tiling,
                                     const LayerNormGradShapeInfo& shapeInfo = {}) {
  LayerNormGrad<T, isReuseSource>(pdX, resForGamma, dy, inputX, variance, mean, gamma,
                                  ksan::FreeSpace(), epsilon, tiling, shapeInfo);
}

template <typename T, bool isReuseSource = false>
__aicore__ inline void LayerNormGradBeta(ksan::Ref<T> pdGamma, ksan::Ref<T> pdBeta,
                                         ksan::Ref<T> resForGamma, ksan::Ref<T> dy,
                                         ksan::Ref<uint8_t> sharedTmpBuffer,
                                         const LayerNormGradBetaTiling& tiling) {
  ksan::OverHidden<T>(ksan::Series("LayerNormGradBeta", pdGamma, pdBeta, resForGamma, dy), tiling)
      .Reusing(isReuseSource)
      .Run(sharedTmpBuffer);
}
template <typename T, bool isReuseSource = false>
__aicore__ inline void LayerNormGradBeta(ksan::Ref<T> pdGamma, ksan::Ref<T> pdBeta,
                                         ksan::Ref<T> resForGamma, ksan::Ref<T> dy,
                                         const LayerNormGradBetaTiling& tiling) {
  LayerNormGradBeta<T, isReuseSource>(pdGamma, pdBeta, resForGamma, dy, ksan::FreeSpace(), tiling);
}

struct WelfordUpdateConfig {
  bool isInplace = false;
};

inline constexpr WelfordUpdateConfig WFUPDATE_DEFAULT_CFG = {};

struct WelfordUpdateParam {
  uint32_t rnLength;
  uint32_t abLength;
  uint32_t abComputeLength;
  float nRec;
};

template <typename T, typename U, bool isReuseSource = false,
          const WelfordUpdateConfig& config = WFUPDATE_DEFAULT_CFG>
__aicore__ inline void WelfordUpdate(ksan::Ref<U> outputMean, ksan::Ref<U> outputVariance,
                                     ksan::Ref<U> inputMean, ksan::Ref<U> inputVariance,
                                     ksan::Ref<T> inputX, ksan::Ref<uint8_t> sharedTmpBuffer,
                                     const WelfordUpdateParam& para) {
  KSAN_REQUIRE_TYPE(WelfordUpdate, T, KSAN_FLOATS);
  KSAN_REQUIRE_TYPE(WelfordUpdate, U, float);
  ksan::Series("WelfordUpdate", outputMean, outputVariance, inputMean, inputVariance, inputX)
      .Rows(para.rnLength, para.abLength, para.abComputeLength)
      .Scalars(para.nRec)
      .Flag(KSAN_SERIES_KEEPS_REST, config.isInplace)
      .Reusing(isReuseSource)
      .Run(sharedTmpBuffer);
}
template <typename T, typename U, bool isReuseSource = false,
          const WelfordUpdateConfig& config = WFUPDATE_DEFAULT_CFG>
__aicore__ inline void WelfordUpdate(ksan::Ref<U> outputMean, ksan::Ref<U> outputVariance,
                                     ksan::Ref<U> inputMean, ksan::Ref<U> inputVariance,
                                     ksan::Ref<T> inputX, const WelfordUpdateParam& para) {
  WelfordUpdate<T, U, isReuseSource, config>(outputMean, outputVariance, inputMean, inputVariance,
                                             inputX, ksan::FreeSpace(), para);
}

// No call of this chip takes it.
struct WelfordFinalizeConfig {
  bool isCorrection = false;
};

struct WelfordFinalizePara {
  uint32_t rnLength;
  uint32_t abLength;
  uint32_t headCount;
  uint32_t headCountLength;
  uint32_t tailCount;
  uint32_t tailCountLength;
  float abRec;
  float rRec;
};

}  // namespace AscendC

namespace ksan {

__aicore__ inline Series& Finalizing(Series&& series, const AscendC::WelfordFinalizePara& para) {
  return series.Rows(para.rnLength, para.abLength)
      .Extents(para.headCount, para.headCountLength, para.tailCount, para.tailCountLength)
      .Scalars(para.abRec, para.rRec);
}

}  // namespace ksan

namespace AscendC {

template <bool isReuseSource = false>
__aicore__ inline void WelfordFinalize(ksan::Ref<float> outputMean, ksan::Ref<float> outputVariance,
                                       ksan::Ref<float> inputMean, ksan::Ref<float> inputVariance,
                                       ksan::Ref<uint8_t> sharedTmpBuffer,
                                       const WelfordFinalizePara& para) {
  ksan::Finalizing(
      ksan::Series("WelfordFinalize", outputMean, outputVariance, inputMean, inputVariance), para)
      .Run(sharedTmpBuffer);
}
template <bool isReuseSource = false>
__aicore__ inline void WelfordFinalize(ksan::Ref<float> outputMean, ksan::Ref<float> outputVariance,
                                       ksan::Ref<float> inputMean, ksan::Ref<float> inputVariance,
                                       const WelfordFinalizePara& para) {
  WelfordFinalize<isReuseSource>(outputMean, outputVariance, inputMean, inputVariance,
                                 ksan::FreeSpace(), para);
}

template <bool isReuseSource = false>
__aicore__ inline void WelfordFinalize(ksan::Ref<float> outputMean, ksan::Ref<float> outputVariance,
                                       ksan::Ref<float> inputMean, ksan::Ref<float> inputVariance,
                                       ksan::Ref<int32_t> counts,
                                       ksan::Ref<uint8_t> sharedTmpBuffer,
                                       const WelfordFinalizePara& para) {
  ksan::Finalizing(
      ksan::Series("WelfordFinalize", outputMean, outputVariance, inputMean, inputVariance, counts),
      para)
      .Run(sharedTmpBuffer);
}
template <bool isReuseSource = false>
__aicore__ inline void WelfordFinalize(ksan::Ref<float> outputMean, ksan::Ref<float> outputVariance,
                                       ksan::Ref<float> inputMean, ksan::Ref<float> inputVariance,
                                       ksan::Ref<int32_t> counts, const WelfordFinalizePara& para) {
  WelfordFinalize<isReuseSource>(outputMean, outputVariance, inputMean, inputVariance, counts,
                                 ksan::FreeSpace(), para);
}

}  // namespace AscendC
