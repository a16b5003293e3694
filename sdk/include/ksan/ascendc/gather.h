// Gather, Gatherb and GatherMask: lanes picked by offsets or by a pattern of bits.
#pragma once

#include "ksan/abi/diagnostics.h"
#include "ksan/ascendc/copy_lanes.h"

namespace AscendC {

struct GatherRepeatParams : ksan::ReservedRepeatParams {
  __aicore__ GatherRepeatParams() {}
  __aicore__ GatherRepeatParams(uint8_t dstBlkStride, uint8_t dstRepStride)
      : dstBlkStride(dstBlkStride), dstRepStride(dstRepStride) {}

  uint8_t dstBlkStride = 1;
  uint16_t dstRepStride = 8;
};

struct GatherMaskParams {
  __aicore__ GatherMaskParams() {}
  __aicore__ GatherMaskParams(uint8_t src0BlockStride, uint16_t repeatTimes,
                              uint16_t src0RepeatStride, uint8_t src1RepeatStride)
      : src0BlockStride(src0BlockStride),
        repeatTimes(repeatTimes),
        src0RepeatStride(src0RepeatStride),
        src1RepeatStride(src1RepeatStride) {}

  uint8_t src0BlockStride = 1;
  uint16_t repeatTimes = 0;
  uint16_t src0RepeatStride = 8;
  uint8_t src1RepeatStride = 8;
};

enum class GatherMaskMode : uint8_t { VERSION_V1, VERSION_V2 };
constexpr GatherMaskMode defaultGatherMaskMode = GatherMaskMode::VERSION_V2;

}  // namespace AscendC

namespace ksan {

// The instruction gets only the sum, so it cannot tell whether the tensor was aligned.
template <typename T>
__aicore__ inline uint32_t GatherBase(const AscendC::LocalTensor<T>& src, uint32_t offset) {
  KSAN_REQUIRE_MOVABLE_LANE(Gather, AscendC::PrimT<T>);
  const uint64_t address = Address(Ub(src));
  if (address % 32 != 0) {
    ksan_invalid_parameter("src does not start on a multiple of 32 bytes; use srcBaseAddr instead");
  }
  return static_cast<uint32_t>(address + offset);
}

// Leaves normal mode, with `mask` still in the mask register.
template <typename T, typename U>
__aicore__ inline uint64_t Compress(__ubuf__ T* dst, __ubuf__ T* src, __ubuf__ U* pattern,
                                    uint8_t fixed_pattern, bool counted, uint32_t mask,
                                    const AscendC::GatherMaskParams& params) {
  KSAN_REQUIRE_MOVABLE_LANE(GatherMask, T);
  if (counted) {
    CheckRange("mask", mask, 1, UINT32_MAX);
    set_mask_count();
  } else {
    set_mask_norm();
  }
  set_vector_mask(0, mask);
  vreducev2(dst, src, pattern, params.repeatTimes, params.src0BlockStride, fixed_pattern,
            params.src0RepeatStride, params.src1RepeatStride);
  set_mask_norm();
  return get_rsvd_cnt();
}

}  // namespace ksan

namespace AscendC {

#define KSAN_GATHER(Mask)                                                                         \
  template <typename T>                                                                           \
  __aicore__ inline void Gather(const LocalTensor<T>& dst, const LocalTensor<T>& src,             \
                                const LocalTensor<uint32_t>& srcOffset,                           \
                                const uint32_t srcBaseAddr, Mask mask, const uint8_t repeatTime,  \
                                const uint16_t dstRepStride) {                                    \
    ksan::ApplyMask<PrimT<T>, true>(mask);                                                        \
    vgather(ksan::Ub(dst), ksan::Ub(srcOffset), ksan::GatherBase(src, srcBaseAddr), dstRepStride, \
            repeatTime);                                                                          \
  }

KSAN_GATHER(const uint64_t)
KSAN_GATHER(const uint64_t*)

#undef KSAN_GATHER

// Whole repeats and then the rest, whose mask stays set.
template <typename T>
__aicore__ inline void Gather(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                              const LocalTensor<uint32_t>& srcOffset, const uint32_t srcBaseAddr,
                              const uint32_t count) {
  constexpr uint32_t kLanes = 256 / sizeof(PrimT<T>);
  const uint32_t base = ksan::GatherBase(src, srcBaseAddr);
  // The device keeps only eight bits of the number of repeats, and so skips lanes.
  ksan::CheckRange("count", count, 0, 256 * kLanes - 1);
  const auto repeats = static_cast<uint8_t>(count / kLanes);
  if (repeats != 0) {
    ksan::ApplyMask<PrimT<T>, true>(kLanes);
    vgather(ksan::Ub(dst), ksan::Ub(srcOffset), base, 8, repeats);
  }
  if (const uint32_t tail = count % kLanes; tail != 0) {
    ksan::ApplyMask<PrimT<T>, true>(tail);
    vgather(ksan::Ub(dst) + (count - tail), ksan::Ub(srcOffset) + (count - tail), base, 8, 1);
  }
}

template <typename T>
__aicore__ inline void Gatherb(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                               const LocalTensor<uint32_t>& offset, const uint8_t repeatTime,
                               const GatherRepeatParams& repeatParams) {
  static_assert(ksan::kIsOneOf<PrimT<T>, uint16_t, uint32_t>, "Gatherb takes uint16_t or uint32_t");
  ResetMask();
  vgatherb(ksan::Ub(dst), ksan::Ub(offset), static_cast<uint32_t>(ksan::Address(ksan::Ub(src))),
           repeatParams.dstRepStride, repeatParams.dstBlkStride, repeatTime);
}

template <typename T, typename U, GatherMaskMode mode = defaultGatherMaskMode>
__aicore__ inline void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src0,
                                  const LocalTensor<U>& src1Pattern, const bool reduceMode,
                                  const uint32_t mask, const GatherMaskParams& gatherMaskParams,
                                  uint64_t& rsvdCnt) {
  static_assert(
      ksan::kIsOneOf<PrimT<U>, uint16_t, uint32_t> && sizeof(PrimT<U>) == sizeof(PrimT<T>),
      "GatherMask takes a pattern of uint16_t or uint32_t, as wide as the data");
  rsvdCnt = ksan::Compress(ksan::Ub(dst), ksan::Ub(src0), ksan::Ub(src1Pattern), 0, reduceMode,
                           mask, gatherMaskParams);
}

template <typename T, GatherMaskMode mode = defaultGatherMaskMode>
__aicore__ inline void GatherMask(const LocalTensor<T>& dst, const LocalTensor<T>& src0,
                                  const uint8_t src1Pattern, const bool reduceMode,
                                  const uint32_t mask, const GatherMaskParams& gatherMaskParams,
                                  uint64_t& rsvdCnt) {
  const uint8_t pattern = ksan::CheckRange("src1Pattern", src1Pattern, 1, 7) ? src1Pattern : 7;
  rsvdCnt = ksan::Compress(ksan::Ub(dst), ksan::Ub(src0), ksan::Ub(src0), pattern, reduceMode, mask,
                           gatherMaskParams);
}

__aicore__ inline int64_t GetGatherMaskRemainCount() { return get_rsvd_cnt(); }

}  // namespace AscendC
