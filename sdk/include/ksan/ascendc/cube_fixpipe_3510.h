// The form of Fixpipe that can also reach the UB of one vector core, or of both.
#pragma once

#include "ksan/ascendc/cube_fixpipe.h"

#if KSAN_ARCH == 3510
namespace AscendC {

template <CO2Layout format = CO2Layout::ROW_MAJOR>
struct FixpipeParamsArch3510 {
  static_assert(format != CO2Layout::COLUMN_MAJOR, "ksan does not model Fixpipe to COLUMN_MAJOR");

  __aicore__ FixpipeParamsArch3510() {}
  __aicore__ FixpipeParamsArch3510(uint16_t nSize, uint16_t mSize, uint16_t srcStride,
                                   uint32_t dstStride)
      : nSize(nSize), mSize(mSize), srcStride(srcStride), dstStride(dstStride) {}

  uint16_t nSize = 0;
  uint16_t mSize = 0;
  uint16_t srcStride = 0;
  uint32_t dstStride = 0;
  QuantMode_t quantPre = NoQuant;
  uint64_t deqScalar = 0;
  bool reluEn = false;
  uint8_t unitFlag = 0;
  uint8_t dualDstCtl = 0;  // 1 shares the rows between the two vector cores, and 2 the columns.
  bool subBlockId = false;
  struct {
    uint16_t ndNum = 1;
    uint16_t srcNdStride = 0;
    uint32_t dstNdStride = 0;
  } params;
  bool isChannelSplit = false;
};

template <CO2Layout format = CO2Layout::ROW_MAJOR>
using FixpipeParamsC310 = FixpipeParamsArch3510<format>;

}  // namespace AscendC

namespace ksan {

template <AscendC::CO2Layout kFormat>
__aicore__ inline AscendC::FixpipeParamsV220 CommonForm(
    const AscendC::FixpipeParamsArch3510<kFormat>& given) {
  AscendC::FixpipeParamsV220 shape(given.nSize, given.mSize, given.srcStride, given.dstStride,
                                   given.reluEn, given.quantPre, given.deqScalar,
                                   given.params.ndNum, given.params.srcNdStride, 0, given.unitFlag,
                                   given.isChannelSplit);
  shape.dstNdStride = given.params.dstNdStride;
  return shape;
}

template <typename T, typename Sum>
__aicore__ inline void ShareResult(const AscendC::LocalTensor<T>& to,
                                   const AscendC::LocalTensor<Sum>& from,
                                   AscendC::FixpipeParamsV220 shape, bool makes_rows,
                                   uint8_t control) {
  const bool by_rows = control == 1;
  if (control > 2 || (by_rows ? shape.mSize % 2 : shape.nSize % 32) != 0) {
    ksan_invalid_parameter("dualDstCtl is 1 for an even mSize, or 2 for an nSize that 32 divides");
  }
  if (by_rows && shape.unitFlag == 3 && shape.mSize % 32 != 0) {
    RefuseOn3510("Fixpipe that shares a fractal between two vector cores under unitFlag 3");
  }
  (by_rows ? shape.mSize : shape.nSize) /= 2;
  RunFixpipe(to, from, shape, makes_rows, 0);
  const uint32_t second = by_rows ? shape.mSize * 16 : shape.nSize * shape.srcStride;
  SendResult(to, from[second], PrepareFixpipe(to, shape, makes_rows), 1);
}

}  // namespace ksan

namespace AscendC {

template <typename T, typename U, const FixpipeConfig& config = CFG_ROW_MAJOR>
__aicore__ inline void Fixpipe(const GlobalTensor<T>& dst, const LocalTensor<U>& src,
                               const FixpipeParamsArch3510<config.format>& intriParams) {
  ksan::RunFixpipe(dst, src, ksan::CommonForm(intriParams), ksan::MakesRows(config.format));
}

template <typename T, typename U, const FixpipeConfig& config = CFG_ROW_MAJOR>
__aicore__ inline void Fixpipe(const LocalTensor<T>& dst, const LocalTensor<U>& src,
                               const FixpipeParamsArch3510<config.format>& intriParams) {
  const FixpipeParamsV220 shape = ksan::CommonForm(intriParams);
  const bool makes_rows = ksan::MakesRows(config.format);
  if (ksan::kOnCube && intriParams.dualDstCtl != 0 && ksan::SpaceOf(dst) == KSAN_UB) {
    ksan::ShareResult(dst, src, shape, makes_rows, intriParams.dualDstCtl);
  } else {
    ksan::RunFixpipe(dst, src, shape, makes_rows, intriParams.subBlockId);
  }
}

template <typename T, typename U, const FixpipeConfig& config = CFG_ROW_MAJOR>
__aicore__ inline void Fixpipe(const GlobalTensor<T>& dst, const LocalTensor<U>& src,
                               const LocalTensor<uint64_t>& cbufWorkspace,
                               const FixpipeParamsArch3510<config.format>& intriParams) {
  ksan::RunFixpipe(dst, src, cbufWorkspace, ksan::CommonForm(intriParams),
                   ksan::MakesRows(config.format));
}

template <typename T, typename U, const FixpipeConfig& config = CFG_ROW_MAJOR>
__aicore__ inline void Fixpipe(const LocalTensor<T>& dst, const LocalTensor<U>& src,
                               const LocalTensor<uint64_t>& cbufWorkspace,
                               const FixpipeParamsArch3510<config.format>& intriParams) {
  if (ksan::kOnCube && intriParams.dualDstCtl != 0) {
    ksan_invalid_parameter("dualDstCtl must be 0 when the results are scaled");
  }
  ksan::RunFixpipe(dst, src, cbufWorkspace, ksan::CommonForm(intriParams),
                   ksan::MakesRows(config.format), intriParams.subBlockId);
}

}  // namespace AscendC
#endif
