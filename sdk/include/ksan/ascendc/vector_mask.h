// The mask and the strides that vector calls share.
#pragma once

#include "ksan/ascendc/constants.h"
#include "ksan/intrinsics/control.h"

namespace ksan {

// The mask's words that enable the first `lanes` lanes.
__aicore__ constexpr uint64_t LowMask(uint64_t lanes) {
  return lanes >= 64 ? AscendC::FULL_MASK : (uint64_t{1} << lanes) - 1;
}
__aicore__ constexpr uint64_t HighMask(uint64_t lanes) {
  return lanes > 64 ? LowMask(lanes - 64) : 0;
}

template <typename T>
inline constexpr int64_t kMaskLanes = sizeof(T) <= 2 ? 128 : 256 / sizeof(T);

__aicore__ inline bool IsCounterMode() { return (ksan_get_ctrl() >> 56 & 1) != 0; }

// T is the instruction's widest type.
template <typename T, bool isSetMask = true>
__aicore__ inline void ApplyMask(uint64_t mask) {
  if constexpr (isSetMask) {
    if (IsCounterMode()) {
      set_vector_mask(0, mask);
    } else {
      CheckRange("mask", static_cast<int64_t>(mask), 0, kMaskLanes<T>);
      set_vector_mask(HighMask(mask), LowMask(mask));
    }
  }
}

// Bits past the type's lanes are ignored; kernels often pass two full words for any type.
template <typename T, bool isSetMask = true>
__aicore__ inline void ApplyMask(const uint64_t mask[]) {
  if constexpr (isSetMask) {
    set_vector_mask(kMaskLanes<T> > 64 ? mask[1] : 0, mask[0]);
  }
}

// Counter mode for as long as it lives; it leaves normal mode and a full mask.
class CountedMask {
 public:
  __aicore__ explicit CountedMask(uint32_t count) {
    const bool valid = CheckRange("count", static_cast<int32_t>(count), 0, INT32_MAX);
    ksan_begin_counted_mask(valid ? count : 0);
  }
  __aicore__ ~CountedMask() { ksan_end_counted_mask(); }
  CountedMask(const CountedMask&) = delete;
  CountedMask& operator=(const CountedMask&) = delete;
};

}  // namespace ksan

namespace AscendC {

enum class MaskMode : uint8_t { NORMAL, COUNTER };

inline constexpr uint64_t MASK_PLACEHOLDER = 0;
inline constexpr uint64_t MASK_PLACEHOLDER_LIST[2] = {0, 0};

__aicore__ inline void SetMaskCount() { set_mask_count(); }
__aicore__ inline void SetMaskNorm() { set_mask_norm(); }
__aicore__ inline void ResetMask() { set_vector_mask(FULL_MASK, FULL_MASK); }

template <typename T, MaskMode mode = MaskMode::NORMAL>
__aicore__ inline void SetVectorMask(uint64_t maskHigh, uint64_t maskLow) {
  set_vector_mask(maskHigh, maskLow);
}

template <typename T, MaskMode mode = MaskMode::NORMAL>
__aicore__ inline void SetVectorMask(int32_t len) {
  if constexpr (mode == MaskMode::COUNTER) {
    set_vector_mask(0, ksan::CheckRange("len", len, 0, INT32_MAX) ? len : 0);
  } else {
    ksan::CheckRange("len", len, 0, 128);
    set_vector_mask(ksan::HighMask(len), ksan::LowMask(len));
  }
}

struct AscendCUtils {
  template <typename T, bool isSetMask = true>
  __aicore__ static void SetMask(uint64_t maskHigh, uint64_t maskLow) {
    if constexpr (isSetMask) {
      set_vector_mask(maskHigh, maskLow);
    }
  }
  template <typename T, bool isSetMask = true>
  __aicore__ static void SetMask(int32_t len) {
    ksan::ApplyMask<T, isSetMask>(static_cast<uint64_t>(len));
  }
  template <typename T>
  __aicore__ static void SetMaskCount() {
    set_mask_count();
  }
  template <typename T>
  __aicore__ static void SetMaskNorm() {
    set_mask_norm();
  }
  // With 1, half overflows to infinity; otherwise it saturates.
  __aicore__ static void SetOverflow(uint64_t ctrlValue) {
    constexpr uint64_t kKeepsInfinity = uint64_t{1} << 48;
    set_ctrl(ctrlValue == 1 ? get_ctrl() | kKeepsInfinity : get_ctrl() & ~kKeepsInfinity);
  }
  __aicore__ static void ResetMask() { AscendC::ResetMask(); }
  __aicore__ static constexpr int32_t GetC0Size() { return DEFAULT_C0_SIZE; }
  __aicore__ static constexpr int32_t GetC0Count(int32_t dtypeSize) {
    return DEFAULT_C0_SIZE / dtypeSize;
  }
};

struct UnaryRepeatParams {
  __aicore__ constexpr UnaryRepeatParams() = default;
  __aicore__ constexpr UnaryRepeatParams(uint16_t dstBlkStride, uint16_t srcBlkStride,
                                         uint8_t dstRepStride, uint8_t srcRepStride,
                                         bool halfBlock = false)
      : dstBlkStride(dstBlkStride),
        srcBlkStride(srcBlkStride),
        dstRepStride(dstRepStride),
        srcRepStride(srcRepStride),
        halfBlock(halfBlock) {}

  uint32_t blockNumber = DEFAULT_BLK_NUM;
  uint16_t dstBlkStride = DEFAULT_BLK_STRIDE;
  uint16_t srcBlkStride = DEFAULT_BLK_STRIDE;
  uint8_t dstRepStride = DEFAULT_REPEAT_STRIDE;
  uint8_t srcRepStride = DEFAULT_REPEAT_STRIDE;
  bool repeatStrideMode = false;
  bool strideSizeMode = false;
  bool halfBlock = false;
};

struct BinaryRepeatParams {
  __aicore__ constexpr BinaryRepeatParams() = default;
  __aicore__ constexpr BinaryRepeatParams(uint8_t dstBlkStride, uint8_t src0BlkStride,
                                          uint8_t src1BlkStride, uint8_t dstRepStride,
                                          uint8_t src0RepStride, uint8_t src1RepStride)
      : dstBlkStride(dstBlkStride),
        src0BlkStride(src0BlkStride),
        src1BlkStride(src1BlkStride),
        dstRepStride(dstRepStride),
        src0RepStride(src0RepStride),
        src1RepStride(src1RepStride) {}

  uint32_t blockNumber = DEFAULT_BLK_NUM;
  uint8_t dstBlkStride = DEFAULT_BLK_STRIDE;
  uint8_t src0BlkStride = DEFAULT_BLK_STRIDE;
  uint8_t src1BlkStride = DEFAULT_BLK_STRIDE;
  uint8_t dstRepStride = DEFAULT_REPEAT_STRIDE;
  uint8_t src0RepStride = DEFAULT_REPEAT_STRIDE;
  uint8_t src1RepStride = DEFAULT_REPEAT_STRIDE;
  bool repeatStrideMode = false;
  bool strideSizeMode = false;
};

}  // namespace AscendC
