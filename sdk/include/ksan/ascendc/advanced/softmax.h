// SoftMax and its kin. S is the type of the rows' statistics: T, or float.
#pragma once

#include "ksan/ascendc/advanced/call.h"
#include "ksan/ascendc/vector_fill.h"

namespace AscendC {

enum class SoftmaxMode { SOFTMAX_NORMAL = 0, SOFTMAX_OUTPUT_WITHOUT_BRC = 1 };

struct SoftmaxConfig {
  bool isCheckTiling = true;
  uint32_t oriSrcM = 0;
  uint32_t oriSrcK = 0;
  SoftmaxMode mode = SoftmaxMode::SOFTMAX_NORMAL;

  __aicore__ constexpr SoftmaxConfig(bool isCheckTiling, uint32_t oriSrcM = 0, uint32_t oriSrcK = 0,
                                     SoftmaxMode mode = SoftmaxMode::SOFTMAX_NORMAL)
      : isCheckTiling(isCheckTiling), oriSrcM(oriSrcM), oriSrcK(oriSrcK), mode(mode) {}
};

inline constexpr SoftmaxConfig SOFTMAX_DEFAULT_CFG = {true};

struct SoftMaxShapeInfo {
  uint32_t srcM = 0;
  uint32_t srcK = 0;
  uint32_t oriSrcM = 0;
  uint32_t oriSrcK = 0;
};

}  // namespace AscendC

namespace ksan {

// The shape is that of `info`, or else of `src`, or else of the tiling.
template <typename T, typename Tiling>
__aicore__ inline AscendC::SoftMaxShapeInfo SoftMaxShape(Ref<T> src, const Tiling& tiling,
                                                         const AscendC::SoftMaxShapeInfo& info) {
  if (info.srcM != 0 && info.srcK != 0) {
    return info;
  }
  const AscendC::ShapeInfo shape = src.GetShapeInfo();
  if (shape.shapeDim == 0 || shape.originalShapeDim == 0 || GetShapeSize(shape) == 0) {
    return {tiling.srcM, tiling.srcK, tiling.srcM, tiling.srcK};
  }
  const uint32_t columns = shape.shape[shape.shapeDim - 1];
  const uint32_t rows = GetShapeSize(shape) / columns;
  return {rows, columns, rows, shape.originalShape[shape.originalShapeDim - 1]};
}

// A tiling that is for another shape is made anew from the scratch.
template <bool isBasicBlock, bool isDataFormatNZ, typename T, typename Tiling>
__aicore__ inline Series& OverRows(Series&& series, Ref<T> src, const Tiling& tiling,
                                   const AscendC::SoftMaxShapeInfo& info) {
  KSAN_REQUIRE_TYPE(SoftMax, T, KSAN_FLOATS);
  const AscendC::SoftMaxShapeInfo shape = SoftMaxShape(src, tiling, info);
  const bool is_planned = shape.srcM == tiling.srcM && shape.srcK == tiling.srcK && !isDataFormatNZ;
  return series.Rows(shape.srcM, shape.srcK, shape.oriSrcK)
      .Planned(is_planned ? tiling.splitM : 0)
      .Flag(KSAN_SERIES_BASIC_BLOCK, isBasicBlock)
      .Flag(KSAN_SERIES_FRACTAL, isDataFormatNZ);
}

}  // namespace ksan

namespace AscendC {

// NOLINTBEGIN(bugprone-macro-parentheses): the name is a template's.
#define KSAN_WITH_STATISTICS(Name)                                                              \
  template <typename T, bool isReuseSource = false, bool isBasicBlock = false,                  \
            bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG,     \
            typename S>                                                                         \
  __aicore__ inline void Name(ksan::Ref<T> dst, ksan::Ref<S> sum, ksan::Ref<S> max,             \
                              ksan::Ref<T> src, ksan::Ref<uint8_t> sharedTmpBuffer,             \
                              const SoftMaxTiling& tiling, const SoftMaxShapeInfo& info = {}) { \
    KSAN_REQUIRE_TYPE(Name, S, T, float);                                                       \
    ksan::OverRows<isBasicBlock, isDataFormatNZ>(ksan::Series(#Name, dst, sum, max, src), src,  \
                                                 tiling, info)                                  \
        .Run(sharedTmpBuffer);                                                                  \
  }                                                                                             \
  template <typename T, bool isReuseSource = false, bool isBasicBlock = false,                  \
            bool isDataFormatNZ = false, const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG,     \
            typename S>                                                                         \
  __aicore__ inline void Name(ksan::Ref<T> dst, ksan::Ref<S> sum, ksan::Ref<S> max,             \
                              ksan::Ref<T> src, const SoftMaxTiling& tiling,                    \
                              const SoftMaxShapeInfo& info = {}) {                              \
    Name<T, false, isBasicBlock, isDataFormatNZ>(dst, sum, max, src, ksan::FreeSpace(), tiling, \
                                                 info);                                         \
  }
// NOLINTEND(bugprone-macro-parentheses)

KSAN_WITH_STATISTICS(SoftMax)
KSAN_WITH_STATISTICS(SimpleSoftMax)

#undef KSAN_WITH_STATISTICS

template <typename T, bool isReuseSource = false, bool isBasicBlock = false,
          const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG>
__aicore__ inline void SoftMax(ksan::Ref<T> dst, ksan::Ref<T> src,
                               ksan::Ref<uint8_t> sharedTmpBuffer, const SoftMaxTiling& tiling,
                               const SoftMaxShapeInfo& info = {}) {
  ksan::OverRows<isBasicBlock, false>(
      ksan::Series("SoftMax", dst, ksan::NoTensor{}, ksan::NoTensor{}, src), src, tiling, info)
      .Run(sharedTmpBuffer);
}
template <typename T, bool isReuseSource = false, bool isBasicBlock = false,
          const SoftmaxConfig& config = SOFTMAX_DEFAULT_CFG>
__aicore__ inline void SoftMax(ksan::Ref<T> dst, ksan::Ref<T> src, const SoftMaxTiling& tiling,
                               const SoftMaxShapeInfo& info = {}) {
  SoftMax<T, false, isBasicBlock>(dst, src, ksan::FreeSpace(), tiling, info);
}

template <typename T, bool isReuseSource = false, bool isDataFormatNZ = false>
__aicore__ inline void LogSoftMax(ksan::Ref<T> dst, ksan::Ref<T> sum, ksan::Ref<T> max,
                                  ksan::Ref<T> src, ksan::Ref<uint8_t> sharedTmpBuffer,
                                  const LogSoftMaxTiling& tiling,
                                  const SoftMaxShapeInfo& info = {}) {
  ksan::OverRows<false, isDataFormatNZ>(ksan::Series("LogSoftMax", dst, sum, max, src), src, tiling,
                                        info)
      .Run(sharedTmpBuffer);
}

template <typename T, bool isReuseSource = false, bool isDataFormatNZ = false>
__aicore__ inline void SoftmaxGrad(ksan::Ref<T> dst, ksan::Ref<T> grad, ksan::Ref<T> src,
                                   ksan::Ref<uint8_t> sharedTmpBuffer, const SoftMaxTiling& tiling,
                                   bool isFront = false, const SoftMaxShapeInfo& info = {}) {
  ksan::OverRows<false, isDataFormatNZ>(ksan::Series("SoftmaxGrad", dst, grad, src), src, tiling,
                                        info)
      .Flag(KSAN_SERIES_FRONT, isFront)
      .Run(sharedTmpBuffer);
}
template <typename T, bool isReuseSource = false, bool isDataFormatNZ = false>
__aicore__ inline void SoftmaxGrad(ksan::Ref<T> dst, ksan::Ref<T> grad, ksan::Ref<T> src,
                                   const SoftMaxTiling& tiling, bool isFront = false,
                                   const SoftMaxShapeInfo& info = {}) {
  SoftmaxGrad<T, false, isDataFormatNZ>(dst, grad, src, ksan::FreeSpace(), tiling, isFront, info);
}

template <typename T, bool isBasicBlock = false, bool isDataFormatNZ = false>
__aicore__ inline void SoftmaxGradFront(ksan::Ref<T> dst, ksan::Ref<T> grad, ksan::Ref<T> src,
                                        ksan::Ref<uint8_t> sharedTmpBuffer,
                                        const SoftMaxTiling& tiling,
                                        const SoftMaxShapeInfo& info = {}) {
  SoftmaxGrad<T, false, isDataFormatNZ>(dst, grad, src, sharedTmpBuffer, tiling, true, info);
}
template <typename T, bool isBasicBlock = false, bool isDataFormatNZ = false>
__aicore__ inline void SoftmaxGradFront(ksan::Ref<T> dst, ksan::Ref<T> grad, ksan::Ref<T> src,
                                        const SoftMaxTiling& tiling,
                                        const SoftMaxShapeInfo& info = {}) {
  SoftmaxGrad<T, false, isDataFormatNZ>(dst, grad, src, tiling, true, info);
}

// The scalar unit reads each row's maximum, and the vector unit fills the rows that match.
template <typename T1, typename T2, bool isDataFormatNZ = false, uint8_t stepSizeMode = 0>
__aicore__ inline bool AdjustSoftMaxRes(ksan::Ref<T1> softMaxRes, ksan::Ref<T2> maxTensor,
                                        const uint32_t from, const T1 to,
                                        const SoftMaxShapeInfo& info) {
  KSAN_REQUIRE_TYPE(AdjustSoftMaxRes, T1, KSAN_FLOATS);
  KSAN_REQUIRE_TYPE(AdjustSoftMaxRes, T2, KSAN_FLOATS);
  bool is_found = false;
  if ASCEND_IS_NOT_AIC {
    constexpr uint32_t kStep = stepSizeMode != 0 ? 1 : ONE_BLK_SIZE / sizeof(T2);
    const uint32_t width = isDataFormatNZ ? BLOCK_CUBE : info.srcK;
    const uint32_t bits = sizeof(T2) == sizeof(from) ? from : static_cast<uint16_t>(from);
    ksan::Handshake<HardEvent::V_S>();
    pipe_barrier(PIPE_V);
    for (uint32_t row = 0; row < info.srcM; ++row) {
      const bool matches = ksan::BitsOf(maxTensor.GetValue(row * kStep)) == bits;
      for (uint32_t column = 0; matches && column < info.srcK; column += width) {
        Duplicate(softMaxRes[column * info.srcM + row * width], to, static_cast<int32_t>(width));
      }
      is_found |= matches;
    }
  }
  return is_found;
}

}  // namespace AscendC
