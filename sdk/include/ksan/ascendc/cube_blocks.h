// The load of a block of fractals, which dav-3510 has. Portable kernels also name it in code that
// dav-2201 never runs.
#pragma once

#include "ksan/ascendc/cube_operand.h"
#include "ksan/intrinsics/cube_load.h"

namespace AscendC {

struct LoadData2DParamsV2 {
  __aicore__ LoadData2DParamsV2() {}
  __aicore__ LoadData2DParamsV2(uint32_t mStartPosition, uint32_t kStartPosition, uint16_t mStep,
                                uint16_t kStep, int32_t srcStride, uint16_t dstStride,
                                bool ifTranspose, uint8_t sid)
      : mStartPosition(mStartPosition),
        kStartPosition(kStartPosition),
        mStep(mStep),
        kStep(kStep),
        srcStride(srcStride),
        dstStride(dstStride),
        ifTranspose(ifTranspose),
        sid(sid) {}

  uint32_t mStartPosition = 0;
  uint32_t kStartPosition = 0;
  uint16_t mStep = 0;
  uint16_t kStep = 0;
  int32_t srcStride = 0;
  uint16_t dstStride = 0;
  bool ifTranspose = false;
  uint8_t sid = 0;
};

}  // namespace AscendC

namespace ksan {

// Source and result both lie column after column of fractals, so each column is one load.
__aicore__ inline void LoadColumns(KsanSpace to_space, uint64_t to, KsanSpace from_space,
                                   uint64_t from, const AscendC::LoadData2DParamsV2& shape,
                                   uint32_t element_bits) {
  constexpr uint64_t kFractal = 512;
  if (!kIs3510) {
    ksan_unsupported("LoadData with LoadData2DParamsV2, which dav-2201 lacks");
  }
  const bool transposes = shape.ifTranspose && from_space == KSAN_L1;
  if (shape.srcStride < 0 || (transposes && element_bits == 32)) {
    ksan_unsupported(
        "LoadData2DParamsV2 with a negative srcStride, or transposing 32-bit elements");
  }
  const uint32_t square = transposes ? 16 / element_bits : 1;  // In fractals.
  CheckRange("mStep", shape.mStep, 0, UINT8_MAX);
  CheckRange("kStep", shape.kStep, 0, UINT8_MAX);
  if (shape.mStep % square != 0) {
    ksan_invalid_parameter("with ifTranspose, mStep must hold whole squares of elements");
  }
  for (uint64_t column = 0; column < shape.kStep; ++column) {
    const uint64_t first = (shape.kStartPosition + column) * shape.srcStride + shape.mStartPosition;
    const uint16_t gap = transposes ? shape.dstStride - 1 : 0;
    CubeLoad({to + column * (transposes ? square : shape.dstStride) * kFractal,
              from + first * kFractal, to_space, from_space, 0,
              static_cast<uint16_t>(shape.mStep / square), 1, gap, 0,
              static_cast<uint8_t>(transposes ? element_bits : 0), 0});
  }
}

}  // namespace ksan

namespace AscendC {

template <typename T>
__aicore__ inline void LoadData(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                const LoadData2DParamsV2& loadDataParams) {
  static_assert(sizeof(T) <= 4, "LoadData takes elements of at most 32 bits");
  if (ksan::ExpectL1Source(src) && ksan::ExpectFactor(dst)) {
    ksan::LoadColumns(ksan::FactorSpaceOf(dst), dst.GetPhyAddr(), KSAN_L1, src.GetPhyAddr(),
                      loadDataParams, ksan::kBitsOf<T>);
  }
}

template <typename T>
__aicore__ inline void LoadData(const LocalTensor<T>& dst, const GlobalTensor<T>& src,
                                const LoadData2DParamsV2& loadDataParams) {
  if (ksan::Expect(dst, KSAN_L1, "the destination must lie in L1 (A1 or B1)")) {
    ksan::LoadColumns(KSAN_L1, dst.GetPhyAddr(), KSAN_GM, ksan::Address(ksan::Gm(src)),
                      loadDataParams, ksan::kBitsOf<T>);
  }
}

}  // namespace AscendC
