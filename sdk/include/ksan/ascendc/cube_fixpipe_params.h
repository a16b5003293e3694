// The parameters of Fixpipe.
#pragma once

#include "ksan/ascendc/cube_result.h"

namespace AscendC {

enum class CO2Layout : uint8_t { NZ, ROW_MAJOR, COLUMN_MAJOR };

struct FixpipeConfig {
  __aicore__ constexpr FixpipeConfig(CO2Layout format, bool /*isToUB*/ = false) : format(format) {}

  CO2Layout format;
};
inline constexpr FixpipeConfig CFG_NZ = {CO2Layout::NZ};
inline constexpr FixpipeConfig CFG_ROW_MAJOR = {CO2Layout::ROW_MAJOR};
inline constexpr FixpipeConfig CFG_COLUMN_MAJOR = {CO2Layout::COLUMN_MAJOR};

struct FixpipeParamsV220 {
  __aicore__ FixpipeParamsV220() {}
  __aicore__ FixpipeParamsV220(uint16_t nSize, uint16_t mSize, uint16_t srcStride,
                               uint32_t dstStride, bool reluEn)
      : nSize(nSize), mSize(mSize), srcStride(srcStride), dstStride(dstStride), reluEn(reluEn) {}
  __aicore__ FixpipeParamsV220(uint16_t nSize, uint16_t mSize, uint16_t srcStride,
                               uint32_t dstStride, bool reluEn, QuantMode_t quantPre,
                               int64_t deqScalar, uint16_t ndNum, uint16_t srcNdStride,
                               uint16_t dstNdStride, uint8_t unitFlag, bool isChannelSplit = false)
      : nSize(nSize),
        mSize(mSize),
        srcStride(srcStride),
        dstStride(dstStride),
        reluEn(reluEn),
        quantPre(quantPre),
        deqScalar(deqScalar),
        ndNum(ndNum),
        srcNdStride(srcNdStride),
        dstNdStride(dstNdStride),
        unitFlag(unitFlag),
        isChannelSplit(isChannelSplit) {}

  uint16_t nSize = 0;
  uint16_t mSize = 0;
  uint16_t srcStride = 0;
  uint32_t dstStride = 0;
  bool reluEn = false;
  QuantMode_t quantPre = NoQuant;
  uint64_t deqScalar = 0;
  uint16_t ndNum = 1;
  uint16_t srcNdStride = 0;
  ksan::MatrixStride dstNdStride = 0;
  uint8_t unitFlag = 0;
  bool isChannelSplit = false;
};

struct QuantParams {
  __aicore__ QuantParams(QuantMode_t quantPre = NoQuant, uint64_t deqScalar = 0)
      : quantPre(quantPre), deqScalar(deqScalar) {}

  QuantMode_t quantPre;
  uint64_t deqScalar;
};

struct Nz2NdParams {
  __aicore__ Nz2NdParams() {}
  __aicore__ Nz2NdParams(bool nz2ndEn, uint16_t ndNum, uint16_t srcNdStride, uint16_t dstNdStride,
                         uint16_t originalNSize)
      : nz2ndEn(nz2ndEn),
        ndNum(ndNum),
        srcNdStride(srcNdStride),
        dstNdStride(dstNdStride),
        originalNSize(originalNSize) {}

  bool nz2ndEn = false;
  uint16_t ndNum = 1;
  uint16_t srcNdStride = 0;
  uint16_t dstNdStride = 0;
  uint16_t originalNSize = 0;
};

// The older form. A burst is 16 columns; its length counts blocks of L0C, and the strides are gaps.
template <typename T = int32_t>
struct FixpipeParams {
  __aicore__ FixpipeParams() {}
  __aicore__ FixpipeParams(uint16_t cburstNum, uint16_t burstLen, uint16_t srcStride,
                           uint32_t dstStride)
      : cburstNum(cburstNum), burstLen(burstLen), srcStride(srcStride), dstStride(dstStride) {}

  uint16_t cburstNum = 1;
  uint16_t burstLen = 1;
  uint16_t srcStride = 0;
  uint32_t dstStride = 0;
  QuantParams quantParams;
  bool reluEn = false;
  Nz2NdParams nz2ndParams;
  uint8_t unitFlag = 0;
};

}  // namespace AscendC
