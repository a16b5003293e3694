// The calls that normalise.
#pragma once

#include "kernel_tiling/advanced_options.h"
#include "ksan/ascendc/advanced/call.h"

namespace AscendC {

struct LayerNormConfig {
  bool isNoBeta = false;
  bool isNoGamma = false;
  bool isOnlyOutput = false;
  bool isOutputRstd = true;
};

inline constexpr LayerNormConfig LNCFG_NORM = {};

struct LayerNormPara {
  uint32_t aLength;
  uint32_t rLength;
  uint32_t rLengthWithPadding;
};

struct NormalizeConfig {
  ReducePattern reducePattern = ReducePattern::AR;
  int32_t aLength = -1;
  bool isNoBeta = false;
  bool isNoGamma = false;
  bool isOnlyOutput = false;
};

inline constexpr NormalizeConfig NLCFG_NORM = {};

struct NormalizePara {
  uint32_t aLength;
  uint32_t rLength;
  uint32_t rLengthWithPadding;
};

}  // namespace AscendC

namespace ksan {

// Where the recipes have these two.
inline constexpr int kGamma = 4;
inline constexpr int kBeta = 5;

template <typename T, typename Tiling>
__aicore__ inline Series& OverHidden(Series&& series, const Tiling& tiling) {
  KSAN_REQUIRE_TYPE(LayerNorm, T, KSAN_FLOATS);
  return series.Rows(tiling.bLength * tiling.sLength, tiling.hLength, tiling.originalHLength);
}

template <typename U, typename T, const auto& config, typename Para>
__aicore__ inline Series& OverR(Series&& series, const Para& para) {
  KSAN_REQUIRE_TYPE(LayerNorm, T, KSAN_FLOATS);
  KSAN_REQUIRE_TYPE(LayerNorm, U, T, float);
  static_assert(!config.isOnlyOutput, "isOnlyOutput must be false on dav-2201");
  return series.Rows(para.aLength, para.rLengthWithPadding, para.rLength)
      .Without(kGamma, config.isNoGamma)
      .Without(kBeta, config.isNoBeta);
}

}  // namespace ksan

namespace AscendC {

template <typename T, bool isReuseSource = false>
__aicore__ inline void LayerNorm(ksan::Ref<T> output, ksan::Ref<T> mean, ksan::Ref<T> variance,
                                 ksan::Ref<T> inputX, ksan::Ref<T> gamma, ksan::Ref<T> beta,
                                 ksan::Ref<uint8_t> sharedTmpBuffer, const T epsilon,
                                 const LayerNormTiling& tiling) {
  ksan::OverHidden<T>(ksan::Series("LayerNorm", output, mean, variance, inputX, gamma, beta),
                      tiling)
      .Planned(tiling.bsCurLength)
      .Scalars(epsilon)
      .Reusing(isReuseSource)
      .Run(sharedTmpBuffer);
}
template <typename T, bool isReuseSource = false>
__aicore__ inline void LayerNorm(ksan::Ref<T> output, ksan::Ref<T> mean, ksan::Ref<T> variance,
                                 ksan::Ref<T> inputX, ksan::Ref<T> gamma, ksan::Ref<T> beta,
                                 const T epsilon, const LayerNormTiling& tiling) {
  LayerNorm<T, isReuseSource>(output, mean, variance, inputX, gamma, beta, ksan::FreeSpace(),
                              epsilon, tiling);
}

template <typename U, typename T, bool isReuseSource = false,
          const LayerNormConfig& config = LNCFG_NORM>
__aicore__ inline void LayerNorm(ksan::Ref<T> output, ksan::Ref<float> mean, ksan::Ref<float> rstd,
                                 ksan::Ref<T> inputX, ksan::Ref<U> gamma, ksan::Ref<U> beta,
                                 const float epsilon, ksan::Ref<uint8_t> sharedTmpBuffer,
                                 const LayerNormPara& para,
                                 const LayerNormSeparateTiling& /*tiling*/) {
  static_assert(config.isOutputRstd, "isOutputRstd must be true on dav-2201");
  ksan::OverR<U, T, config>(
      ksan::Series("LayerNormWithRstd", output, mean, rstd, inputX, gamma, beta), para)
      .Scalars(epsilon)
      .Run(sharedTmpBuffer);
}
template <typename U, typename T, bool isReuseSource = false,
          const LayerNormConfig& config = LNCFG_NORM>
__aicore__ inline void LayerNorm(ksan::Ref<T> output, ksan::Ref<float> mean, ksan::Ref<float> rstd,
                                 ksan::Ref<T> inputX, ksan::Ref<U> gamma, ksan::Ref<U> beta,
                                 const float epsilon, const LayerNormPara& para,
                                 const LayerNormSeparateTiling& tiling) {
  LayerNorm<U, T, isReuseSource, config>(output, mean, rstd, inputX, gamma, beta, epsilon,
                                         ksan::FreeSpace(), para, tiling);
}

template <typename U, typename T, bool isReuseSource = false,
          const NormalizeConfig& config = NLCFG_NORM>
__aicore__ inline void Normalize(ksan::Ref<T> output, ksan::Ref<float> rstd, ksan::Ref<float> mean,
                                 ksan::Ref<float> variance, ksan::Ref<T> inputX, ksan::Ref<U> gamma,
                                 ksan::Ref<U> beta, ksan::Ref<uint8_t> sharedTmpBuffer,
                                 const float epsilon, const NormalizePara& para) {
  static_assert(config.reducePattern == ReducePattern::AR,
                "Normalize takes only ReducePattern::AR");
  if (config.aLength != -1) {
    ksan::CheckRange("aLength", para.aLength, config.aLength, config.aLength);
  }
  ksan::OverR<U, T, config>(
      ksan::Series("Normalize", output, mean, variance, inputX, gamma, beta, rstd), para)
      .Scalars(epsilon)
      .Run(sharedTmpBuffer);
}
template <typename U, typename T, bool isReuseSource = false,
          const NormalizeConfig& config = NLCFG_NORM>
__aicore__ inline void Normalize(ksan::Ref<T> output, ksan::Ref<float> rstd, ksan::Ref<float> mean,
                                 ksan::Ref<float> variance, ksan::Ref<T> inputX, ksan::Ref<U> gamma,
                                 ksan::Ref<U> beta, const float epsilon,
                                 const NormalizePara& para) {
  Normalize<U, T, isReuseSource, config>(output, rstd, mean, variance, inputX, gamma, beta,
                                         ksan::FreeSpace(), epsilon, para);
}

template <typename T, bool isReuseSrc = false, bool isBasicBlock = false>
__aicore__ inline void DeepNorm(ksan::Ref<T> dst, ksan::Ref<T> mean, ksan::Ref<T> rstd,
                                ksan::Ref<T> src, ksan::Ref<T> gx, ksan::Ref<T> beta,
                                ksan::Ref<T> gamma, ksan::Ref<uint8_t> sharedTmpBuffer,
                                const T alpha, const T epsilon, const DeepNormTiling& tiling) {
  ksan::CheckRange("originalHLength", tiling.originalHLength, 0, 2040);
  ksan::OverHidden<T>(ksan::Series("LayerNorm", dst, mean, rstd, src, gamma, beta, gx), tiling)
      .Planned(tiling.bsCurLength)
      .Scalars(epsilon, alpha)
      .Reusing(isReuseSrc)
      .Run(sharedTmpBuffer);
}
template <typename T, bool isReuseSrc = false, bool isBasicBlock = false>
__aicore__ inline void DeepNorm(ksan::Ref<T> dst, ksan::Ref<T> mean, ksan::Ref<T> rstd,
                                ksan::Ref<T> src, ksan::Ref<T> gx, ksan::Ref<T> beta,
                                ksan::Ref<T> gamma, const T alpha, const T epsilon,
                                const DeepNormTiling& tiling) {
  DeepNorm<T, isReuseSrc>(dst, mean, rstd, src, gx, beta, gamma, ksan::FreeSpace(), alpha, epsilon,
                          tiling);
}

template <typename T, bool isBasicBlock = false>
__aicore__ inline void RmsNorm(ksan::Ref<T> dst, ksan::Ref<T> src, ksan::Ref<T> gamma,
                               ksan::Ref<uint8_t> sharedTmpBuffer, const T epsilon,
                               const RmsNormTiling& tiling) {
  ksan::OverHidden<T>(ksan::Series("RmsNorm", dst, ksan::NoTensor{}, ksan::NoTensor{}, src, gamma),
                      tiling)
      .Planned(tiling.mainBsLength)
      .Scalars(epsilon)
      .Run(sharedTmpBuffer);
}
template <typename T, bool isBasicBlock = false>
__aicore__ inline void RmsNorm(ksan::Ref<T> dst, ksan::Ref<T> src, ksan::Ref<T> gamma,
                               const T epsilon, const RmsNormTiling& tiling) {
  RmsNorm(dst, src, gamma, ksan::FreeSpace(), epsilon, tiling);
}

template <typename T, bool isReuseSource = false>
__aicore__ inline void GroupNorm(ksan::Ref<T> output, ksan::Ref<T> mean, ksan::Ref<T> variance,
                                 ksan::Ref<T> inputX, ksan::Ref<T> gamma, ksan::Ref<T> beta,
                                 ksan::Ref<uint8_t> sharedTmpBuffer, const T epsilon,
                                 const GroupNormTiling& tiling) {
  KSAN_REQUIRE_TYPE(GroupNorm, T, KSAN_FLOATS);
  ksan::Series("GroupNorm", output, mean, variance, inputX, gamma, beta)
      .Rows(tiling.n * tiling.c, tiling.hwAlignSize, tiling.hw)
      .Extents(tiling.c, tiling.d)
      .Planned(tiling.bsCurLength)
      .Scalars(epsilon)
      .Reusing(isReuseSource)
      .Run(sharedTmpBuffer);
}
template <typename T, bool isReuseSource = false>
__aicore__ inline void GroupNorm(ksan::Ref<T> output, ksan::Ref<T> mean, ksan::Ref<T> variance,
                                 ksan::Ref<T> inputX, ksan::Ref<T> gamma, ksan::Ref<T> beta,
                                 const T epsilon, const GroupNormTiling& tiling) {
  GroupNorm<T, isReuseSource>(output, mean, variance, inputX, gamma, beta, ksan::FreeSpace(),
                              epsilon, tiling);
}

template <typename T, bool isReuseSource = false, bool isBasicBlock = false>
__aicore__ inline void BatchNorm(ksan::Ref<T> output, ksan::Ref<T> mean, ksan::Ref<T> variance,
                                 ksan::Ref<T> inputX, ksan::Ref<T> gamma, ksan::Ref<T> beta,
                                 ksan::Ref<uint8_t> sharedTmpBuffer, const T epsilon,
                                 const BatchNormTiling& tiling) {
  KSAN_REQUIRE_TYPE(BatchNorm, T, KSAN_FLOATS);
  ksan::Series("BatchNorm", output, mean, variance, inputX, gamma, beta)
      .Rows(tiling.originalBLength, tiling.meanVarSize)
      .Scalars(epsilon)
      .Flag(KSAN_SERIES_BASIC_BLOCK, isBasicBlock)
      .Run(sharedTmpBuffer);
}
template <typename T, bool isReuseSource = false, bool isBasicBlock = false>
__aicore__ inline void BatchNorm(ksan::Ref<T> output, ksan::Ref<T> mean, ksan::Ref<T> variance,
                                 ksan::Ref<T> inputX, ksan::Ref<T> gamma, ksan::Ref<T> beta,
                                 const T epsilon, const BatchNormTiling& tiling) {
  BatchNorm<T, false, isBasicBlock>(output, mean, variance, inputX, gamma, beta, ksan::FreeSpace(),
                                    epsilon, tiling);
}

}  // namespace AscendC
