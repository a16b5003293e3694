// Copy and Brcb: moves within UB that the vector unit makes.
#pragma once

#include "ksan/ascendc/tensor.h"
#include "ksan/ascendc/vector_mask.h"
#include "ksan/intrinsics/rearrange.h"

namespace ksan {

// Fields that kernels may set, and that no call reads.
struct ReservedRepeatParams {
  uint32_t blockNumber = 8;
  uint8_t src0BlkStride = 1;
  uint8_t src1BlkStride = 1;
  uint8_t src0RepStride = 8;
  uint8_t src1RepStride = 8;
  bool repeatStrideMode = false;
  bool strideSizeMode = false;
};

}  // namespace ksan

namespace AscendC {

struct CopyRepeatParams {
  __aicore__ CopyRepeatParams() {}
  __aicore__ CopyRepeatParams(uint16_t dstStride, uint16_t srcStride, uint16_t dstRepeatSize,
                              uint16_t srcRepeatSize)
      : dstStride(dstStride),
        srcStride(srcStride),
        dstRepeatSize(dstRepeatSize),
        srcRepeatSize(srcRepeatSize) {}

  uint16_t dstStride = 0;
  uint16_t srcStride = 0;
  uint16_t dstRepeatSize = 8;
  uint16_t srcRepeatSize = 8;
};

struct BrcbRepeatParams : ksan::ReservedRepeatParams {
  __aicore__ BrcbRepeatParams() {}
  __aicore__ BrcbRepeatParams(uint16_t dstBlkStride, uint16_t dstRepStride)
      : dstBlkStride(dstBlkStride), dstRepStride(dstRepStride) {}

  uint16_t dstBlkStride = 1;
  uint16_t dstRepStride = 8;
};

// In counter mode the mask is the length of each repeat, and repeatTime still counts.
#define KSAN_COPY(Mask)                                                                         \
  template <typename T, bool isSetMask = true>                                                  \
  __aicore__ inline void Copy(const LocalTensor<T>& dst, const LocalTensor<T>& src, Mask mask,  \
                              const uint8_t repeatTime, const CopyRepeatParams& repeatParams) { \
    KSAN_REQUIRE_MOVABLE_LANE(Copy, PrimT<T>);                                                  \
    ksan::CheckRange("dstRepeatSize", repeatParams.dstRepeatSize, 0, 4095);                     \
    ksan::CheckRange("srcRepeatSize", repeatParams.srcRepeatSize, 0, 4095);                     \
    ksan::ApplyMask<PrimT<T>, isSetMask>(mask);                                                 \
    vcopy(ksan::Ub(dst), ksan::Ub(src), repeatTime, repeatParams.dstStride,                     \
          repeatParams.srcStride, repeatParams.dstRepeatSize, repeatParams.srcRepeatSize);      \
  }

KSAN_COPY(const uint64_t)
KSAN_COPY(const uint64_t*)

#undef KSAN_COPY

template <typename T>
__aicore__ inline void Brcb(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                            const uint8_t repeatTime, const BrcbRepeatParams& repeatParams) {
  KSAN_REQUIRE_MOVABLE_LANE(Brcb, PrimT<T>);
  ResetMask();
  vbrcb(ksan::Ub(dst), ksan::Ub(src), repeatParams.dstBlkStride, repeatParams.dstRepStride,
        repeatTime);
}

}  // namespace AscendC
