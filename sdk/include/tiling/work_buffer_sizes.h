// How much scratch the calls without a tiling take: the least that they can run with, and the size
// beyond which they gain nothing. A factor call gives the same as copies of the data, and extra
// bytes.
#pragma once

#include <algorithm>

#include "tiling/advanced_tiling_data.h"
#include "tiling/platform/platform_ascendc.h"

#ifndef KSAN_OPERATOR_KERNEL

// clang-format off
#define KSAN_SIZED_FUNCTIONS(X) \
  X(Acos) X(Acosh) X(Asin) X(Asinh) X(Atanh) X(Axpy) X(Ceil) X(Cos) X(Cosh) X(Digamma) X(Erfc) \
  X(Floor) X(Fmod) X(Frac) X(GeGLU) X(Lgamma) X(Log) X(Log10) X(Log2) X(ReGlu) X(ReduceXorSum) \
  X(Sign) X(Sin) X(Sinh) X(Tan) X(Trunc) X(Xor)
// With the copies of the data that each keeps for half and for float. Their sizes are worked out
// here, since programs ask for them without linking the library.
#define KSAN_INLINE_FUNCTIONS(X) X(Atan, 12, 5) X(Erf, 8, 3) X(Sigmoid, 1, 1) X(Tanh, 4, 1)
#define KSAN_SIZED_REDUCTIONS(X) \
  X(ReduceAll) X(ReduceAny) X(ReduceMax) X(ReduceMean) X(ReduceMin) X(ReduceProd) X(ReduceSum)
// clang-format on

namespace AscendC {

#pragma GCC visibility push(default)

#define KSAN_DECLARE(Name)                                                                        \
  void Get##Name##MaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource, \
                                uint32_t& maxValue, uint32_t& minValue);                          \
  void Get##Name##TmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,              \
                                      uint32_t& extraBuf);
KSAN_SIZED_FUNCTIONS(KSAN_DECLARE)
KSAN_DECLARE(Clamp)
#undef KSAN_DECLARE

#define KSAN_DECLARE(Name, for_half, for_float)                                      \
  inline void Get##Name##MaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, \
                                       bool /*isReuseSource*/, uint32_t& maxValue,   \
                                       uint32_t& minValue) {                         \
    const uint32_t copies[] = {for_half, for_float};                                 \
    const uint32_t count = copies[typeSize == sizeof(float) ? 1 : 0];                \
    minValue = count * 256;                                                          \
    maxValue = count * std::max<int64_t>(srcShape.GetShapeSize() * typeSize, 256);   \
  }                                                                                  \
  void Get##Name##TmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount, \
                                      uint32_t& extraBuf);
KSAN_INLINE_FUNCTIONS(KSAN_DECLARE)
#undef KSAN_DECLARE

#define KSAN_DECLARE(Name)                                                                     \
  void Get##Name##MaxMinTmpSize(const ge::Shape& srcShape, ge::DataType dataType,              \
                                ReducePattern pattern, bool isSrcInnerPad, bool isReuseSource, \
                                uint32_t& maxValue, uint32_t& minValue);
KSAN_SIZED_REDUCTIONS(KSAN_DECLARE)
#undef KSAN_DECLARE

bool GetExpMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,
                         uint32_t& maxValue, uint32_t& minValue);
void GetExpTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount, uint32_t& extraBuf);
void GetRoundMaxMinTmpSize(const platform_ascendc::PlatformAscendC& platform,
                           const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,
                           uint32_t& maxValue, uint32_t& minValue);
void GetRoundTmpBufferFactorSize(const platform_ascendc::PlatformAscendC& platform,
                                 uint32_t typeSize, uint32_t& maxLiveNodeCount, uint32_t& extraBuf);
// A shape of {1} is a scalar.
void GetPowerMaxMinTmpSize(const ge::Shape& srcShape1, const ge::Shape& srcShape2, bool typeIsInt,
                           uint32_t typeSize, bool isReuseSource, uint32_t& maxValue,
                           uint32_t& minValue);
void GetPowerTmpBufferFactorSize(bool baseIsTensor, bool expIsTensor, bool typeIsInt,
                                 uint32_t typeSize, uint32_t& maxLiveNodeCount, uint32_t& extraBuf);

uint32_t GetGeluMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize);
uint32_t GetGeluMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize);
void GetGeluMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue,
                          uint32_t& minValue);
void GetSwiGLUMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue,
                            uint32_t& minValue, bool isReuseSource);
void GetSwiGLUTmpBufferFactorSize(uint32_t typeSize, uint32_t& maxLiveNodeCount,
                                  uint32_t& extraBuf);
void GetSiluTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,
                    uint32_t& maxValue, uint32_t& minValue);
void GetSwishTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,
                     uint32_t& maxValue, uint32_t& minValue);
void GetArangeMaxMinTmpSize(uint32_t& maxValue, uint32_t& minValue);
void GetArithProgressionMaxMinTmpSize(uint32_t& maxValue, uint32_t& minValue);

void GetSumMaxMinTmpSize(uint32_t n, uint32_t typeSize, bool isReuseSource, uint32_t& maxSize,
                         uint32_t& minSize);
void GetMeanMaxMinTmpSize(uint32_t n, uint32_t srcTypeSize, uint32_t accTypeSize,
                          bool isReuseSource, uint32_t& maxSize, uint32_t& minSize);
void GetCumSumMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isLastAxis,
                            bool isReuseSource, uint32_t& maxValue, uint32_t& minValue);

void GetAscendQuantMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue,
                                 uint32_t& minValue);
void GetAscendDequantMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, uint32_t& maxValue,
                                   uint32_t& minValue);
void GetAscendAntiQuantMaxMinTmpSize(const ge::Shape& srcShape, const ge::Shape& scaleShape,
                                     bool isTranspose, ge::DataType inputDataType,
                                     ge::DataType outputDataType, uint32_t& maxValue,
                                     uint32_t& minValue);

uint32_t GetDropOutMaxTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource);
uint32_t GetDropOutMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource);
void GetDropOutMaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, bool isReuseSource,
                             uint32_t& maxValue, uint32_t& minValue);

// One of the two sources is a scalar.
#define KSAN_SELECT_PARAMETERS                                                  \
  const ge::Shape &src0Shape, const ge::Shape &src1Shape, uint32_t srcTypeSize, \
      const ge::Shape &maskShape, uint32_t maskTypeSize, bool isReuseMask
uint32_t GetSelectMaxTmpSize(KSAN_SELECT_PARAMETERS);
uint32_t GetSelectMinTmpSize(KSAN_SELECT_PARAMETERS);
void GetSelectMaxMinTmpSize(KSAN_SELECT_PARAMETERS, uint32_t& maxValue, uint32_t& minValue);
uint32_t GetSelectWithBytesMaskMaxTmpSize(KSAN_SELECT_PARAMETERS);
uint32_t GetSelectWithBytesMaskMinTmpSize(KSAN_SELECT_PARAMETERS);
void GetSelectWithBytesMaskMaxMinTmpSize(KSAN_SELECT_PARAMETERS, uint32_t& maxValue,
                                         uint32_t& minValue);

#pragma GCC visibility pop

}  // namespace AscendC

#endif
