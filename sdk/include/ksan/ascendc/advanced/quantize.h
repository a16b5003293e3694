// The calls that scale and shift data into integers, and back.
#pragma once

#include "ksan/ascendc/advanced/call.h"

namespace AscendC {

// It repeats the arguments as constants, for the compiler's sake.
struct AscendQuantConfig {
  uint32_t calcCount = 0;
  uint32_t offsetCount = 0;
  uint32_t scaleCount = 0;
  uint32_t workLocalSize = 0;
};

inline constexpr AscendQuantConfig ASCEND_QUANT_DEFAULT_CFG = {};

// Declares both forms of a call whose sharedTmpBuffer comes third. `calCount` may be an expression.
#define KSAN_QUANT(series, calCount, ...)                                                         \
  template <typename T, bool isReuseSource = false,                                               \
            const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG>                           \
  __aicore__ inline void AscendQuant(ksan::Ref<int8_t> dst, ksan::Ref<T> src,                     \
                                     ksan::Ref<uint8_t> sharedTmpBuffer, __VA_ARGS__) {           \
    KSAN_REQUIRE_TYPE(AscendQuant, T, KSAN_FLOATS);                                               \
    (series).Count(config.calcCount != 0 ? config.calcCount : (calCount)).Run(sharedTmpBuffer);   \
  }                                                                                               \
  template <typename T, bool isReuseSource = false,                                               \
            const AscendQuantConfig& config = ASCEND_QUANT_DEFAULT_CFG>                           \
  __aicore__ inline void AscendQuant(ksan::Ref<int8_t> dst, ksan::Ref<T> src, __VA_ARGS__) {      \
    KSAN_REQUIRE_TYPE(AscendQuant, T, KSAN_FLOATS);                                               \
    (series).Count(config.calcCount != 0 ? config.calcCount : (calCount)).Run(ksan::FreeSpace()); \
  }

KSAN_QUANT(ksan::Series("AscendQuant", dst, src).Scalars(scale, offset), calCount,
           const float scale, const float offset, const uint32_t calCount)
KSAN_QUANT(ksan::Series("AscendQuant", dst, src).Scalars(scale, offset), src.GetSize(),
           const float scale, const float offset)
KSAN_QUANT(ksan::Series("AscendQuant", dst, src, scale).Scalars(1, offset).Extents(scaleCount),
           calCount, ksan::Ref<T> scale, const T offset, const uint32_t scaleCount,
           const uint32_t calCount)
KSAN_QUANT(ksan::Series("AscendQuant", dst, src, scale).Scalars(1, offset).Extents(scale.GetSize()),
           src.GetSize(), ksan::Ref<T> scale, const T offset)
KSAN_QUANT(ksan::Series("AscendQuant", dst, src, scale, offset).Extents(scaleCount, offsetCount),
           calCount, ksan::Ref<T> scale, ksan::Ref<T> offset, const uint32_t scaleCount,
           const uint32_t offsetCount, const uint32_t calCount)
KSAN_QUANT(
    ksan::Series("AscendQuant", dst, src, scale, offset).Extents(scale.GetSize(), offset.GetSize()),
    src.GetSize(), ksan::Ref<T> scale, ksan::Ref<T> offset)

#undef KSAN_QUANT

enum class DeQuantMode { DEQUANT_WITH_SINGLE_ROW = 0, DEQUANT_WITH_MULTI_ROW };

struct DequantParams {
  uint32_t m;
  uint32_t n;
  uint32_t calCount;
};

struct AntiQuantShapeInfo {
  uint32_t offsetHeight = 0;
  uint32_t offsetWidth = 0;
  uint32_t scaleHeight = 0;
  uint32_t scaleWidth = 0;
};

}  // namespace AscendC

namespace ksan {

// A single row may be cut into rows of calCount.
template <typename Result, typename Scale, AscendC::DeQuantMode mode>
__aicore__ inline Series& Dequantizing(Series&& series, AscendC::DequantParams params) {
  KSAN_REQUIRE_TYPE(AscendDequant, Result, KSAN_FLOATS, bfloat16_t);
  KSAN_REQUIRE_TYPE(AscendDequant, Scale, uint64_t, float, bfloat16_t);
  const uint32_t count = params.calCount;
  if (mode == AscendC::DeQuantMode::DEQUANT_WITH_SINGLE_ROW && params.m == 1 && count != 0 &&
      count * sizeof(Result) % AscendC::ONE_BLK_SIZE == 0 && params.n % count == 0) {
    return series.Rows(params.n / count, count);
  }
  return series.Rows(params.m, params.n, count);
}

// How many groups along k have a scale of their own: as `given`, or else as the tensor's shape
// says.
template <bool isTranspose, typename T>
__aicore__ inline uint32_t GroupsOf(Ref<T> tensor, uint32_t given) {
  const AscendC::ShapeInfo shape = tensor.GetShapeInfo();
  return given != 0 ? given : shape.shapeDim == 2 ? shape.shape[isTranspose ? 1 : 0] : 1;
}

template <typename Result, bool isTranspose, typename Source>
__aicore__ inline Series& AntiQuantizing(Series&& series, Ref<Source> src, uint32_t k,
                                         uint32_t groups) {
  KSAN_REQUIRE_TYPE(AscendAntiQuant, Result, half, bfloat16_t);
  KSAN_REQUIRE_TYPE(AscendAntiQuant, Source, int8_t, AscendC::int4b_t);
  const uint32_t n = k != 0 ? src.GetSize() / k : 0;
  return series.Rows(isTranspose ? n : k, isTranspose ? k : n)
      .Extents(groups)
      .Flag(KSAN_SERIES_TRANSPOSED, isTranspose);
}

}  // namespace ksan

namespace AscendC {

#define KSAN_DEQUANT_OPTIONS \
  typename dstT, typename scaleT, DeQuantMode mode = DeQuantMode::DEQUANT_WITH_SINGLE_ROW

template <KSAN_DEQUANT_OPTIONS>
__aicore__ inline void AscendDequant(ksan::Ref<dstT> dst, ksan::Ref<int32_t> src,
                                     ksan::Ref<scaleT> deqScale, ksan::Ref<uint8_t> sharedTmpBuffer,
                                     DequantParams params) {
  ksan::Dequantizing<dstT, scaleT, mode>(ksan::Series("AscendDequant", dst, src, deqScale), params)
      .Run(sharedTmpBuffer);
}
template <KSAN_DEQUANT_OPTIONS>
__aicore__ inline void AscendDequant(ksan::Ref<dstT> dst, ksan::Ref<int32_t> src,
                                     ksan::Ref<scaleT> deqScale, DequantParams params) {
  AscendDequant<dstT, scaleT, mode>(dst, src, deqScale, ksan::FreeSpace(), params);
}
template <KSAN_DEQUANT_OPTIONS>
__aicore__ inline void AscendDequant(ksan::Ref<dstT> dst, ksan::Ref<int32_t> src,
                                     ksan::Ref<scaleT> deqScale, ksan::Ref<uint8_t> sharedTmpBuffer,
                                     const uint32_t calCount) {
  AscendDequant<dstT, scaleT, mode>(dst, src, deqScale, sharedTmpBuffer,
                                    DequantParams{1, src.GetSize(), calCount});
}
template <KSAN_DEQUANT_OPTIONS>
__aicore__ inline void AscendDequant(ksan::Ref<dstT> dst, ksan::Ref<int32_t> src,
                                     ksan::Ref<scaleT> deqScale, const uint32_t calCount) {
  AscendDequant<dstT, scaleT, mode>(dst, src, deqScale, ksan::FreeSpace(), calCount);
}
template <KSAN_DEQUANT_OPTIONS>
__aicore__ inline void AscendDequant(ksan::Ref<dstT> dst, ksan::Ref<int32_t> src,
                                     ksan::Ref<scaleT> deqScale,
                                     ksan::Ref<uint8_t> sharedTmpBuffer = ksan::FreeSpace()) {
  AscendDequant<dstT, scaleT, mode>(dst, src, deqScale, sharedTmpBuffer, deqScale.GetSize());
}
template <KSAN_DEQUANT_OPTIONS>
__aicore__ inline void AscendDequant(ksan::Ref<dstT> dst, ksan::Ref<int32_t> src,
                                     const scaleT deqScale, ksan::Ref<uint8_t> sharedTmpBuffer,
                                     DequantParams params) {
  KSAN_REQUIRE_TYPE(AscendDequant, scaleT, float, bfloat16_t);
  ksan::Dequantizing<dstT, scaleT, mode>(ksan::Series("AscendDequant", dst, src), params)
      .Scalars(deqScale)
      .Run(sharedTmpBuffer);
}
template <KSAN_DEQUANT_OPTIONS>
__aicore__ inline void AscendDequant(ksan::Ref<dstT> dst, ksan::Ref<int32_t> src,
                                     const scaleT deqScale, DequantParams params) {
  AscendDequant<dstT, scaleT, mode>(dst, src, deqScale, ksan::FreeSpace(), params);
}

#undef KSAN_DEQUANT_OPTIONS

template <typename In, typename Out, bool isTranspose>
__aicore__ inline void AscendAntiQuant(ksan::Ref<Out> dst, ksan::Ref<In> src, ksan::Ref<Out> offset,
                                       ksan::Ref<Out> scale, ksan::Ref<uint8_t> sharedTmpBuffer,
                                       const uint32_t k, const AntiQuantShapeInfo& shapeInfo = {}) {
  const uint32_t given = isTranspose ? shapeInfo.offsetWidth : shapeInfo.offsetHeight;
  ksan::AntiQuantizing<Out, isTranspose>(ksan::Series("AscendAntiQuant", dst, src, scale, offset),
                                         src, k, ksan::GroupsOf<isTranspose>(offset, given))
      .Run(sharedTmpBuffer);
}
template <typename In, typename Out, bool isTranspose>
__aicore__ inline void AscendAntiQuant(ksan::Ref<Out> dst, ksan::Ref<In> src, ksan::Ref<Out> offset,
                                       ksan::Ref<Out> scale, const uint32_t k,
                                       const AntiQuantShapeInfo& shapeInfo = {}) {
  AscendAntiQuant<In, Out, isTranspose>(dst, src, offset, scale, ksan::FreeSpace(), k, shapeInfo);
}
template <typename In, typename Out, bool isTranspose>
__aicore__ inline void AscendAntiQuant(ksan::Ref<Out> dst, ksan::Ref<In> src, ksan::Ref<Out> scale,
                                       ksan::Ref<uint8_t> sharedTmpBuffer, const uint32_t k,
                                       const AntiQuantShapeInfo& shapeInfo = {}) {
  const uint32_t given = isTranspose ? shapeInfo.scaleWidth : shapeInfo.scaleHeight;
  ksan::AntiQuantizing<Out, isTranspose>(ksan::Series("AscendAntiQuant", dst, src, scale), src, k,
                                         ksan::GroupsOf<isTranspose>(scale, given))
      .Run(sharedTmpBuffer);
}
template <typename In, typename Out, bool isTranspose>
__aicore__ inline void AscendAntiQuant(ksan::Ref<Out> dst, ksan::Ref<In> src, const Out offset,
                                       const Out scale, ksan::Ref<uint8_t> sharedTmpBuffer,
                                       const uint32_t k,
                                       const AntiQuantShapeInfo& /*shapeInfo*/ = {}) {
  ksan::AntiQuantizing<Out, isTranspose>(ksan::Series("AscendAntiQuant", dst, src), src, k, 1)
      .Scalars(scale, offset)
      .Run(sharedTmpBuffer);
}
template <typename In, typename Out, bool isTranspose>
__aicore__ inline void AscendAntiQuant(ksan::Ref<Out> dst, ksan::Ref<In> src, const Out offset,
                                       const Out scale, const uint32_t k,
                                       const AntiQuantShapeInfo& /*shapeInfo*/ = {}) {
  AscendAntiQuant<In, Out, isTranspose>(dst, src, offset, scale, ksan::FreeSpace(), k);
}
template <typename In, typename Out, bool isTranspose>
__aicore__ inline void AscendAntiQuant(ksan::Ref<Out> dst, ksan::Ref<In> src, const Out scale,
                                       ksan::Ref<uint8_t> sharedTmpBuffer, const uint32_t k,
                                       const AntiQuantShapeInfo& /*shapeInfo*/ = {}) {
  AscendAntiQuant<In, Out, isTranspose>(dst, src, Out{}, scale, sharedTmpBuffer, k);
}

}  // namespace AscendC
