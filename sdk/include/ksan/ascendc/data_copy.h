// DataCopy of whole 32-byte blocks.
#pragma once

#include "ksan/ascendc/tensor.h"
#include "ksan/intrinsics/copy.h"

namespace AscendC {

struct DataCopyParams {
  __aicore__ DataCopyParams() {}
  __aicore__ DataCopyParams(uint16_t blockCount, uint16_t blockLen, uint16_t srcStride,
                            uint16_t dstStride)
      : blockCount(blockCount), blockLen(blockLen), srcStride(srcStride), dstStride(dstStride) {}

  uint16_t blockCount = 1;
  uint16_t blockLen = 0;
  // Each gap has an older name and a newer one.
  union {
    uint16_t srcStride = 0;
    uint16_t srcGap;
  };
  union {
    uint16_t dstStride = 0;
    uint16_t dstGap;
  };
};

enum class BlockMode : uint8_t {
  BLOCK_MODE_NORMAL,
  BLOCK_MODE_MATRIX,
  BLOCK_MODE_VECTOR,
  BLOCK_MODE_SMALL_CHANNEL,
  BLOCK_MODE_DEPTHWISE
};
enum class DeqScale : uint8_t { DEQ_NONE, DEQ, VDEQ, DEQ8, VDEQ8, DEQ16, VDEQ16 };

// These only take effect on the cube core's paths.
struct DataCopyEnhancedParams {
  __aicore__ DataCopyEnhancedParams() {}
  __aicore__ DataCopyEnhancedParams(BlockMode blockMode, DeqScale deqScale, uint64_t deqValue,
                                    uint8_t sidStoreMode, bool isRelu, pad_t padMode,
                                    uint64_t padValue)
      : blockMode(blockMode),
        deqScale(deqScale),
        deqValue(deqValue),
        sidStoreMode(sidStoreMode),
        isRelu(isRelu),
        padMode(padMode),
        padValue(padValue) {}

  BlockMode blockMode = BlockMode::BLOCK_MODE_NORMAL;
  DeqScale deqScale = DeqScale::DEQ_NONE;
  uint64_t deqValue = 0;
  uint8_t sidStoreMode = 0;
  bool isRelu = false;
  pad_t padMode = PAD_NONE;
  uint64_t padValue = 0;
  uint64_t deqTensorAddr = 0;
};

}  // namespace AscendC

namespace ksan {

template <typename T>
constexpr uint32_t kElementBytes = sizeof(AscendC::PrimT<T>);

// An operand's address. The tensor's position is known only at run time, so that is when the cube
// core's memories are refused.
template <typename T>
__aicore__ inline uint64_t CopyAddress(const AscendC::LocalTensor<T>& tensor) {
  if (tensor.view().space != KSAN_UB) {
    ksan_unsupported("copies to and from L1, L0 and the cube core's other memories");
  }
  return tensor.GetPhyAddr();
}

template <typename T>
__aicore__ inline uint64_t CopyAddress(const AscendC::GlobalTensor<T>& tensor) {
  return Address(Gm(tensor));
}

template <typename To, typename From>
__aicore__ inline KsanBursts BlockBursts(const To& to, const From& from,
                                         const AscendC::DataCopyParams& shape) {
  return BlockBursts("blockCount", CopyAddress(to), CopyAddress(from), shape.blockCount,
                     shape.blockLen, shape.srcStride, shape.dstStride);
}

// The whole blocks within `count` elements, as far as the instruction's 16 bits hold them.
template <typename T>
__aicore__ inline AscendC::DataCopyParams WholeBlocks(uint32_t count) {
  constexpr uint32_t kPerBlock = kCopyBlock * 8 / kBitsOf<T>;
  const uint32_t blocks = count / kPerBlock;
  if (blocks > UINT16_MAX) {
    ksan_out_of_range("count", count, 0, UINT16_MAX * kPerBlock);
  } else if (count % kPerBlock != 0) {
    ksan_rounded_down("count", count, blocks * kPerBlock);
  }
  return {1, static_cast<uint16_t>(blocks), 0, 0};
}

}  // namespace ksan

namespace AscendC {

template <typename T>
__aicore__ inline void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src,
                                const DataCopyParams& repeatParams) {
  const KsanBursts bursts = ksan::BlockBursts(dst, src, repeatParams);
  ksan_copy_in(&bursts, ksan::kElementBytes<T>);
}

template <typename T>
__aicore__ inline void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src,
                                const DataCopyParams& repeatParams) {
  const KsanBursts bursts = ksan::BlockBursts(dst, src, repeatParams);
  ksan_copy_out(&bursts, ksan::kElementBytes<T>);
}

template <typename T>
__aicore__ inline void DataCopy(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                const DataCopyParams& repeatParams) {
  const KsanBursts bursts = ksan::BlockBursts(dst, src, repeatParams);
  ksan_copy_within_ub(&bursts);
}

#define KSAN_DATA_COPY_FORMS(To, From)                                                    \
  template <typename T>                                                                   \
  __aicore__ inline void DataCopy(const To<T>& dst, const From<T>& src, uint32_t count) { \
    DataCopy(dst, src, ksan::WholeBlocks<T>(count));                                      \
  }                                                                                       \
  template <typename T>                                                                   \
  __aicore__ inline void DataCopy(const To<T>& dst, const From<T>& src,                   \
                                  const DataCopyParams& intriParams,                      \
                                  const DataCopyEnhancedParams& /*enhancedParams*/) {     \
    DataCopy(dst, src, intriParams);                                                      \
  }

KSAN_DATA_COPY_FORMS(LocalTensor, GlobalTensor)
KSAN_DATA_COPY_FORMS(GlobalTensor, LocalTensor)
KSAN_DATA_COPY_FORMS(LocalTensor, LocalTensor)
#undef KSAN_DATA_COPY_FORMS

}  // namespace AscendC
