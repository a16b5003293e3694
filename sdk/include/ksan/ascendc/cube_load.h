// The calls that load or fill whole fractals.
#pragma once

#include "ksan/ascendc/cube_operand.h"
#include "ksan/intrinsics/cube_load.h"

namespace AscendC {

struct LoadData2DParams {
  __aicore__ LoadData2DParams() {}
  __aicore__ LoadData2DParams(uint16_t startIndex, uint8_t repeatTimes, uint16_t srcStride,
                              uint8_t sid, uint16_t dstGap, bool ifTranspose, uint8_t addrMode)
      : startIndex(startIndex),
        repeatTimes(repeatTimes),
        srcStride(srcStride),
        sid(sid),
        dstGap(dstGap),
        ifTranspose(ifTranspose),
        addrMode(addrMode) {}

  uint16_t startIndex = 0;
  uint8_t repeatTimes = 0;
  uint16_t srcStride = 0;
  uint8_t sid = 0;
  uint16_t dstGap = 0;
  bool ifTranspose = false;
  uint8_t addrMode = 0;
};
using LoadData2dParams = LoadData2DParams;

struct LoadData2dTransposeParams {
  __aicore__ LoadData2dTransposeParams() {}
  __aicore__ LoadData2dTransposeParams(uint16_t startIndex, uint8_t repeatTimes, uint16_t srcStride,
                                       uint16_t dstGap, uint16_t dstFracGap, uint8_t addrMode = 0)
      : startIndex(startIndex),
        repeatTimes(repeatTimes),
        srcStride(srcStride),
        dstGap(dstGap),
        dstFracGap(dstFracGap),
        addrMode(addrMode) {}

  uint16_t startIndex = 0;
  uint8_t repeatTimes = 0;
  uint16_t srcStride = 0;
  uint16_t dstGap = 0;
  uint16_t dstFracGap = 0;
  uint8_t addrMode = 0;
};

template <typename T>
struct InitConstValueParams {
  __aicore__ InitConstValueParams() {}
  __aicore__ InitConstValueParams(uint16_t repeatTimes, uint16_t blockNum, uint16_t dstGap,
                                  T initValue)
      : repeatTimes(repeatTimes), blockNum(blockNum), dstGap(dstGap), initValue(initValue) {}
  __aicore__ InitConstValueParams(uint16_t repeatTimes, T initValue)
      : repeatTimes(repeatTimes), initValue(initValue) {}

  uint16_t repeatTimes = 0;
  uint16_t blockNum = 0;
  uint16_t dstGap = 0;
  T initValue = 0;
};

template <typename T>
__aicore__ inline void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                const LoadData2DParams& loadDataParams) {
  ksan::RefuseOn3510("LoadData with LoadData2DParams on dav-3510");
  if (ksan::ExpectL1Source(src) && ksan::ExpectFactor(dst)) {
    const LoadData2DParams& shape = loadDataParams;
    ksan::CubeLoad({dst.GetPhyAddr(), src.GetPhyAddr(), ksan::FactorSpaceOf(dst), KSAN_L1,
                    shape.startIndex, shape.repeatTimes, shape.srcStride, shape.dstGap, 0,
                    ksan::TransposedBits(shape.ifTranspose, ksan::kBitsOf<T>), 0});
  }
}

// Only the path to L1 can descend.
template <typename T>
__aicore__ inline void LoadData(const LocalTensor<T>& dst, const GlobalTensor<T>& src,
                                const LoadData2DParams& loadDataParams) {
  ksan::RefuseOn3510("LoadData with LoadData2DParams on dav-3510");
  if (ksan::ExpectFactorOrL1(dst)) {
    const LoadData2DParams& shape = loadDataParams;
    if (ksan::kOnCube && shape.ifTranspose) {
      ksan_invalid_parameter("ifTranspose is set, but nothing is transposed on the way from GM");
    }
    const bool to_l1 = ksan::SpaceOf(dst) == KSAN_L1;
    ksan::CubeLoad({dst.GetPhyAddr(), ksan::Address(ksan::Gm(src)),
                    to_l1 ? KSAN_L1 : ksan::FactorSpaceOf(dst), KSAN_GM, shape.startIndex,
                    shape.repeatTimes, shape.srcStride, shape.dstGap, 0, 0,
                    to_l1 && shape.addrMode != 0});
  }
}

template <typename T>
__aicore__ inline void LoadDataWithTranspose(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                             const LoadData2dTransposeParams& loadDataParams) {
  static_assert(sizeof(T) <= 4, "LoadDataWithTranspose takes elements of at most 32 bits");
  ksan::RefuseOn3510("LoadDataWithTranspose on dav-3510");
  if (ksan::ExpectL1Source(src) &&
      (ksan::kBitsOf<T> == 4
           ? ksan::Expect(dst, KSAN_L0B, "int4b_t is transposed only into L0B (B2)")
           : ksan::ExpectFactor(dst))) {
    const LoadData2dTransposeParams& shape = loadDataParams;
    ksan::CubeLoad({dst.GetPhyAddr(), src.GetPhyAddr(), ksan::FactorSpaceOf(dst), KSAN_L1,
                    shape.startIndex, shape.repeatTimes, shape.srcStride, shape.dstGap,
                    shape.dstFracGap, ksan::kBitsOf<T>, shape.addrMode != 0});
  }
}

template <typename T = int8_t, typename U = uint8_t>
__aicore__ inline void LoadDataWithSparse(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                          const LocalTensor<U>& idx,
                                          const LoadData2dParams& loadDataParam) {
  static_assert(std::is_same_v<T, int8_t> && std::is_same_v<U, uint8_t>,
                "LoadDataWithSparse takes int8_t values and uint8_t indices");
  if (ksan::ExpectL1Source(src) && ksan::ExpectL1Source(idx) &&
      ksan::Expect(dst, KSAN_L0B, "the destination must lie in L0B (B2)")) {
    ksan_cube_load_sparse(dst.GetPhyAddr(), src.GetPhyAddr(), idx.GetPhyAddr(),
                          loadDataParam.startIndex, loadDataParam.repeatTimes);
  }
}

template <typename T, typename U = T>
__aicore__ inline void Fill(const LocalTensor<T>& dst,
                            const InitConstValueParams<U>& initConstValueParams) {
  static_assert(std::is_same_v<T, U> && (sizeof(T) == 2 || sizeof(T) == 4),
                "Fill takes a 16-bit or 32-bit value of the tensor's own type");
  if (ksan::SpaceOf(dst) != KSAN_L1) {
    ksan::RefuseOn3510("Fill of L0A or L0B, which dav-3510 lacks");
  }
  if (ksan::ExpectFactorOrL1(dst)) {
    const InitConstValueParams<U>& shape = initConstValueParams;
    ksan_cube_fill(ksan::SpaceOf(dst) == KSAN_L1 ? KSAN_L1 : ksan::FactorSpaceOf(dst),
                   dst.GetPhyAddr(), shape.repeatTimes, shape.blockNum, shape.dstGap,
                   ksan::RepeatedBits(shape.initValue));
  }
}

template <typename T, typename U = T>
__aicore__ inline void InitConstValue(const LocalTensor<T>& dst,
                                      const InitConstValueParams<U>& initConstValueParams) {
  Fill(dst, initConstValueParams);
}

template <typename... Arguments>
KSAN_NOT_MODELLED("image preprocessing (AIPP)")
void LoadImageToLocal(const Arguments&... arguments);
template <typename... Types, typename... Arguments>
KSAN_NOT_MODELLED("image preprocessing (AIPP)")
void SetAippFunctions(const Arguments&... arguments);

}  // namespace AscendC
