// Fixpipe: a copy out of L0C that sets the registers and loads the scales for itself.
#pragma once

#include "ksan/ascendc/cube_result.h"
#include "ksan/intrinsics/control.h"
#include "ksan/intrinsics/cube_load.h"

namespace AscendC {

enum class CO2Layout : uint8_t { NZ, ROW_MAJOR };

struct FixpipeConfig {
  __aicore__ constexpr FixpipeConfig(CO2Layout format, bool /*isToUB*/ = false) : format(format) {}

  CO2Layout format;
};
inline constexpr FixpipeConfig CFG_NZ = {CO2Layout::NZ};
inline constexpr FixpipeConfig CFG_ROW_MAJOR = {CO2Layout::ROW_MAJOR};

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
  uint16_t dstNdStride = 0;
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

namespace ksan {

__aicore__ constexpr bool ScalesEachColumn(QuantMode_t mode) {
  return mode == VDEQF16 || mode == VQF322B8_PRE || mode == VREQ8;
}

template <typename T>
__aicore__ inline bool LeadsToGm(const AscendC::GlobalTensor<T>& /*to*/) {
  return true;
}
template <typename T>
__aicore__ inline bool LeadsToGm(const AscendC::LocalTensor<T>& /*to*/) {
  return false;
}

// Sets the registers, and gives the copy that is left to do.
__aicore__ inline AscendC::DataCopyCO12DstParams PrepareFixpipe(
    const AscendC::FixpipeParamsV220& shape, bool makes_rows) {
  if (makes_rows) {
    AscendC::SetFixpipeNz2ndFlag(shape.ndNum, shape.srcNdStride, shape.dstNdStride);
  }
  if (shape.quantPre == DEQF16 || shape.quantPre == QF322B8_PRE || shape.quantPre == REQ8) {
    set_quant_pre(shape.deqScalar);
  }
  AscendC::DataCopyCO12DstParams copy(shape.nSize, shape.mSize, shape.dstStride, shape.srcStride,
                                      shape.quantPre, shape.reluEn, shape.isChannelSplit,
                                      makes_rows);
  copy.unitFlag = shape.unitFlag;
  return copy;
}

// Callers inherit the barrier before a copy to GM.
template <typename To, typename Sum>
__aicore__ inline void RunFixpipe(const To& to, const AscendC::LocalTensor<Sum>& from,
                                  const AscendC::FixpipeParamsV220& shape, bool makes_rows) {
  const AscendC::DataCopyCO12DstParams copy = PrepareFixpipe(shape, makes_rows && LeadsToGm(to));
  if (LeadsToGm(to)) {
    pipe_barrier(PIPE_FIX);
  }
  AscendC::DataCopy(to, from, copy);
}

// The scales pass through the start of FB, which holds 256 of them. Each load ends in a barrier.
template <typename To, typename Sum>
__aicore__ inline void RunFixpipe(const To& to, const AscendC::LocalTensor<Sum>& from,
                                  const AscendC::LocalTensor<uint64_t>& scales,
                                  const AscendC::FixpipeParamsV220& shape, bool makes_rows) {
  constexpr uint32_t kMostScales = 256;
  constexpr uint32_t kStrip = 16;
  if (!Expect(scales, KSAN_L1, "cbufWorkspace must lie in L1 (C1)")) {
    return;
  }
  if (!ScalesEachColumn(shape.quantPre)) {
    ksan_invalid_parameter("with cbufWorkspace, quantPre must be VDEQF16, VQF322B8_PRE or VREQ8");
    return;
  }
  AscendC::DataCopyCO12DstParams copy = PrepareFixpipe(shape, makes_rows && LeadsToGm(to));
  for (uint32_t first = 0; first < shape.nSize; first += kMostScales) {
    copy.nSize = shape.nSize - first < kMostScales ? shape.nSize - first : kMostScales;
    CubeCopy(KSAN_FB, 0, scales.GetPhyAddr(first), 1, (copy.nSize + kStrip - 1) / kStrip, 0, 0);
    SetFixpipeTables(0, 0, false);
    pipe_barrier(PIPE_FIX);
    // In NZ, each stride of dstStride blocks leads on by as many columns as a block holds.
    const uint64_t offset = copy.nz2ndEn ? first : uint64_t{first} * shape.dstStride;
    AscendC::DataCopy(to[offset], from[first * shape.srcStride], copy);
  }
}

template <typename T, typename Sum>
__aicore__ inline AscendC::FixpipeParamsV220 NewerForm(const AscendC::FixpipeParams<Sum>& old) {
  const AscendC::Nz2NdParams& rows = old.nz2ndParams;
  const uint32_t m = old.burstLen / 2;
  return AscendC::FixpipeParamsV220(
      rows.nz2ndEn ? rows.originalNSize : old.cburstNum * 16, m,
      (old.srcStride + (m + 15) / 16) * 16,
      old.dstStride + (rows.nz2ndEn ? 0 : old.burstLen * sizeof(T) / sizeof(Sum)), old.reluEn,
      old.quantParams.quantPre, old.quantParams.deqScalar, rows.ndNum, rows.srcNdStride,
      rows.dstNdStride, old.unitFlag);
}

}  // namespace ksan

namespace AscendC {

// NOLINTBEGIN(bugprone-macro-parentheses): To is a template.
#define KSAN_FIXPIPE_FORMS(To)                                                                     \
  template <typename T, typename U, const FixpipeConfig& config = CFG_ROW_MAJOR>                   \
  __aicore__ inline void Fixpipe(const To<T>& dst, const LocalTensor<U>& src,                      \
                                 const FixpipeParamsV220& intriParams) {                           \
    ksan::RunFixpipe(dst, src, intriParams, config.format == CO2Layout::ROW_MAJOR);                \
  }                                                                                                \
  template <typename T, typename U, const FixpipeConfig& config = CFG_ROW_MAJOR,                   \
            typename S = uint64_t>                                                                 \
  __aicore__ inline void Fixpipe(const To<T>& dst, const LocalTensor<U>& src,                      \
                                 const LocalTensor<S>& cbufWorkspace,                              \
                                 const FixpipeParamsV220& intriParams) {                           \
    ksan::RunFixpipe(dst, src, cbufWorkspace, intriParams, config.format == CO2Layout::ROW_MAJOR); \
  }                                                                                                \
  template <typename T, typename U>                                                                \
  __aicore__ inline void Fixpipe(const To<T>& dst, const LocalTensor<U>& src,                      \
                                 const FixpipeParams<U>& intriParams) {                            \
    ksan::RunFixpipe(dst, src, ksan::NewerForm<T>(intriParams), intriParams.nz2ndParams.nz2ndEn);  \
  }                                                                                                \
  template <typename T, typename U, typename S>                                                    \
  __aicore__ inline void Fixpipe(const To<T>& dst, const LocalTensor<U>& src,                      \
                                 const LocalTensor<S>& cbufWorkspace,                              \
                                 const FixpipeParams<U>& intriParams) {                            \
    ksan::RunFixpipe(dst, src, cbufWorkspace, ksan::NewerForm<T>(intriParams),                     \
                     intriParams.nz2ndParams.nz2ndEn);                                             \
  }
// NOLINTEND(bugprone-macro-parentheses)
KSAN_FIXPIPE_FORMS(GlobalTensor)
KSAN_FIXPIPE_FORMS(LocalTensor)
#undef KSAN_FIXPIPE_FORMS

}  // namespace AscendC
