// DataCopy out of L0C, and the registers that it reads.
#pragma once

#include "ksan/abi/cube_with_ub.h"
#include "ksan/ascendc/cube_operand.h"
#include "ksan/intrinsics/cube_compute.h"

namespace AscendC {

struct DataCopyCO12DstParams {
  __aicore__ DataCopyCO12DstParams() {}
  __aicore__ DataCopyCO12DstParams(uint16_t nSize, uint16_t mSize, uint32_t dstStride,
                                   uint16_t srcStride, QuantMode_t quantPre, uint8_t reluPre,
                                   bool channelSplit, bool nz2ndEn)
      : nSize(nSize),
        mSize(mSize),
        dstStride(dstStride),
        srcStride(srcStride),
        quantPre(quantPre),
        reluPre(reluPre),
        channelSplit(channelSplit),
        nz2ndEn(nz2ndEn) {}

  uint8_t sid = 0;
  uint16_t nSize = 0;
  uint16_t mSize = 0;
  uint32_t dstStride = 0;
  uint16_t srcStride = 0;
  uint8_t unitFlag = 0;
  // These two take effect only on other chips.
  uint8_t clipReluPre = 0;
  uint8_t eltWiseOp = 0;
  QuantMode_t quantPre = NoQuant;
  uint8_t reluPre = 0;
  bool channelSplit = false;
  bool nz2ndEn = false;
};

}  // namespace AscendC

namespace ksan {

// From one matrix of results to the next.
using MatrixStride = std::conditional_t<kIs3510, uint32_t, uint16_t>;

template <typename T, typename Sum>
__aicore__ inline void CopyResult(KsanSpace space, uint64_t to,
                                  const AscendC::LocalTensor<Sum>& from,
                                  const AscendC::DataCopyCO12DstParams& shape,
                                  uint32_t subblock = 0) {
  static_assert(kIsOneOf<Sum, float, int32_t>, "L0C holds float or int32_t");
  if (Expect(from, KSAN_L0C, "the source must lie in L0C (CO1)")) {
    const KsanFixpipe copy = {to,
                              from.GetPhyAddr(),
                              space,
                              TypeOf<Sum>(),
                              kBitsOf<T>,
                              shape.nSize,
                              shape.mSize,
                              shape.dstStride,
                              shape.srcStride,
                              shape.unitFlag,
                              static_cast<uint8_t>(shape.quantPre),
                              shape.reluPre,
                              shape.channelSplit,
                              shape.nz2ndEn};
    space == KSAN_UB ? ksan_cube_fixpipe_to_ub(&copy, subblock) : ksan_cube_fixpipe(&copy);
  }
}

// The configuration register counts the ReLU slopes' address in 64 bytes, and the scales' in 128.
__aicore__ inline void SetFixpipeTables(uint64_t slopes, uint64_t scales, bool clears_unit_flags) {
  set_fpc((slopes / 64 & 0xff) | (scales / 128 & 0xff) << 8 | uint64_t{clears_unit_flags} << 63);
}

}  // namespace ksan

namespace AscendC {

template <typename T, typename U>
__aicore__ inline void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<U>& src,
                                const DataCopyCO12DstParams& intriParams) {
  ksan::CopyResult<T>(KSAN_GM, ksan::Address(ksan::Gm(dst)), src, intriParams);
}

template <typename T, typename U>
__aicore__ inline void DataCopy(const LocalTensor<T>& dst, const LocalTensor<U>& src,
                                const DataCopyCO12DstParams& intriParams) {
  if (ksan::Expect(dst, KSAN_L1, "from L0C, results go to GM or L1 (A1, B1 or C1)")) {
    ksan::CopyResult<T>(KSAN_L1, dst.GetPhyAddr(), src, intriParams);
  }
}

__aicore__ inline void SetFixpipeNz2ndFlag(uint16_t ndNum, uint16_t srcNdStride,
                                           ksan::MatrixStride dstNdStride) {
  set_nd_para(ndNum | uint64_t{srcNdStride} << 16 | uint64_t{dstNdStride} << 32);
}

__aicore__ inline void SetFixpipePreQuantFlag(uint64_t config) { set_quant_pre(config); }

template <typename T>
__aicore__ inline void SetFixPipeConfig(const LocalTensor<T>& reluPre,
                                        const LocalTensor<T>& quantPre, bool isUnitFlag = false) {
  if (ksan::Expect(quantPre, KSAN_FB, "quantPre must lie in FB (C2PIPE2GM)")) {
    ksan::SetFixpipeTables(reluPre.GetPhyAddr(), quantPre.GetPhyAddr(), isUnitFlag);
  }
}

// A call that only clears the unit flags may give a tensor in L0C.
template <typename T, bool setRelu = false>
__aicore__ inline void SetFixPipeConfig(const LocalTensor<T>& preData, bool isUnitFlag = false) {
  if (ksan::SpaceOf(preData) == KSAN_L0C ||
      ksan::Expect(preData, KSAN_FB, "preData must lie in FB (C2PIPE2GM) or L0C (CO1)")) {
    const uint64_t address = preData.GetPhyAddr();
    ksan::SetFixpipeTables(setRelu ? address : 0, setRelu ? 0 : address, isUnitFlag);
  }
}

}  // namespace AscendC
