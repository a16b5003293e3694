// The calls that reduce the rows or the columns of a matrix, and CumSum.
#pragma once

#include "ksan/ascendc/advanced/call.h"

namespace AscendC {

struct SumParams {
  uint32_t outter = 1;
  uint32_t inner;
  uint32_t n;
};

template <typename T, int32_t reduceDim = -1, bool isReuseSource = false, bool isBasicBlock = false>
__aicore__ inline void Sum(ksan::Ref<T> dst, ksan::Ref<T> src, ksan::Ref<uint8_t> sharedTmpBuffer,
                           const SumParams& sumParams) {
  KSAN_REQUIRE_TYPE(Sum, T, KSAN_FLOATS);
  ksan::Series("Sum", dst, src)
      .Rows(sumParams.outter, sumParams.inner, sumParams.n)
      .Run(sharedTmpBuffer);
}
template <typename T, int32_t reduceDim = -1, bool isReuseSource = false, bool isBasicBlock = false>
__aicore__ inline void Sum(ksan::Ref<T> dst, ksan::Ref<T> src, const SumParams& sumParams) {
  Sum(dst, src, ksan::FreeSpace(), sumParams);
}

struct MeanParams {
  uint32_t outter = 1;
  uint32_t inner;
  uint32_t n;
};

template <typename T, typename accType = T, bool isReuseSource = false, bool isBasicBlock = false,
          int32_t reduceDim = -1>
__aicore__ inline void Mean(ksan::Ref<T> dst, ksan::Ref<T> src, ksan::Ref<uint8_t> sharedTmpBuffer,
                            const MeanParams& meanParams) {
  KSAN_REQUIRE_TYPE_PAIR(Mean, accType, T, KSAN_ACCUMULATING_PAIRS);
  ksan::Series("Mean", dst, src)
      .Rows(meanParams.outter, meanParams.inner, meanParams.n)
      .Flag(KSAN_SERIES_WIDE, !std::is_same_v<T, accType>)
      .Run(sharedTmpBuffer);
}
template <typename T, typename accType = T, bool isReuseSource = false, bool isBasicBlock = false,
          int32_t reduceDim = -1>
__aicore__ inline void Mean(ksan::Ref<T> dst, ksan::Ref<T> src, const MeanParams& meanParams) {
  Mean<T, accType>(dst, src, ksan::FreeSpace(), meanParams);
}

// R is the axis that is reduced.
namespace Pattern::Reduce {
struct AR {};
struct RA {};
}  // namespace Pattern::Reduce

// NOLINTBEGIN(bugprone-macro-parentheses): the name is a template's.
#define KSAN_BY_PATTERN(Name, ...)                                                           \
  template <class T, class pattern, bool isReuseSource = false>                              \
  __aicore__ inline void Name(ksan::Ref<T> dst, ksan::Ref<T> src,                            \
                              ksan::Ref<uint8_t> sharedTmpBuffer, const uint32_t srcShape[], \
                              bool srcInnerPad) {                                            \
    KSAN_REQUIRE_TYPE(Name, T, __VA_ARGS__);                                                 \
    KSAN_REQUIRE_TYPE(Name, pattern, Pattern::Reduce::AR, Pattern::Reduce::RA);              \
    ksan::Series(#Name, dst, src)                                                            \
        .Rows(srcShape[0], srcShape[1])                                                      \
        .Extents(srcInnerPad)                                                                \
        .Flag(KSAN_SERIES_FIRST_AXIS, std::is_same_v<pattern, Pattern::Reduce::RA>)          \
        .Reusing(isReuseSource)                                                              \
        .Run(sharedTmpBuffer);                                                               \
  }                                                                                          \
  template <class T, class pattern, bool isReuseSource = false>                              \
  __aicore__ inline void Name(ksan::Ref<T> dst, ksan::Ref<T> src, const uint32_t srcShape[], \
                              bool srcInnerPad) {                                            \
    Name<T, pattern, isReuseSource>(dst, src, ksan::FreeSpace(), srcShape, srcInnerPad);     \
  }
// NOLINTEND(bugprone-macro-parentheses)

KSAN_BY_PATTERN(ReduceSum, float)
KSAN_BY_PATTERN(ReduceMean, float)
KSAN_BY_PATTERN(ReduceProd, float)
KSAN_BY_PATTERN(ReduceMax, KSAN_FLOATS)
KSAN_BY_PATTERN(ReduceMin, KSAN_FLOATS)
KSAN_BY_PATTERN(ReduceAny, uint8_t, float)
KSAN_BY_PATTERN(ReduceAll, uint8_t, float)

#undef KSAN_BY_PATTERN

template <typename T, bool isReuseSource = false>
__aicore__ inline void ReduceXorSum(ksan::Ref<T> dst, ksan::Ref<T> src0, ksan::Ref<T> src1,
                                    ksan::Ref<uint8_t> sharedTmpBuffer, const uint32_t calCount) {
  KSAN_REQUIRE_TYPE(ReduceXorSum, T, int16_t);
  ksan::Series("ReduceXorSum", dst, src0, src1)
      .Count(calCount)
      .Reusing(isReuseSource)
      .Run(sharedTmpBuffer);
}
template <typename T, bool isReuseSource = false>
__aicore__ inline void ReduceXorSum(ksan::Ref<T> dst, ksan::Ref<T> src0, ksan::Ref<T> src1,
                                    const uint32_t calCount) {
  ReduceXorSum<T, isReuseSource>(dst, src0, src1, ksan::FreeSpace(), calCount);
}

enum class CumSumAlgorithm { CUMSUM_ALGORITHM_LINEBYLINE = 0, CUMSUM_ALGORITHM_SKLANSKY = 1 };

struct CumSumConfig {
  bool isLastAxis = true;
  bool isReuseSource = false;
  bool outputLastRow = false;
  CumSumAlgorithm algorithm = CumSumAlgorithm::CUMSUM_ALGORITHM_LINEBYLINE;
};

inline constexpr CumSumConfig defaultCumSumConfig = {true, false, true};

struct CumSumInfo {
  uint32_t outter = 0;
  uint32_t inner = 0;
};

template <typename T, const CumSumConfig& config = defaultCumSumConfig>
__aicore__ inline void CumSum(ksan::Ref<T> dst, ksan::Ref<T> lastRow, ksan::Ref<T> src,
                              ksan::Ref<uint8_t> sharedTmpBuffer, const CumSumInfo& cumSumInfo) {
  KSAN_REQUIRE_TYPE(CumSum, T, KSAN_FLOATS);
  ksan::Series("CumSum", dst, src, lastRow)
      .Without(2, !config.outputLastRow)
      .Rows(cumSumInfo.outter, cumSumInfo.inner)
      .Flag(KSAN_SERIES_FIRST_AXIS, !config.isLastAxis)
      .Run(sharedTmpBuffer);
}
template <typename T, const CumSumConfig& config = defaultCumSumConfig>
__aicore__ inline void CumSum(ksan::Ref<T> dst, ksan::Ref<T> lastRow, ksan::Ref<T> src,
                              const CumSumInfo& cumSumInfo) {
  CumSum<T, config>(dst, lastRow, src, ksan::FreeSpace(), cumSumInfo);
}

}  // namespace AscendC
