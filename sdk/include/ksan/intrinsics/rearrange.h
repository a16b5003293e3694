// Intrinsics that move lanes within UB. Strides count blocks.
#pragma once

#include "ksan/abi/core.h"
#include "ksan/abi/rearrange.h"
#include "ksan/intrinsics/elementwise_call.h"

namespace ksan {

// Whether instructions that only move lanes take T.
template <typename T>
inline constexpr bool kIsMovableLane =
    kIsOneOf<T, int16_t, uint16_t, half, bfloat16_t, int32_t, uint32_t, float>;

}  // namespace ksan

#define KSAN_REQUIRE_MOVABLE_LANE(name, T) \
  static_assert(ksan::kIsMovableLane<T>,   \
                #name " takes int16_t, uint16_t, half, bfloat16_t, int32_t, uint32_t or float")

template <typename T>
__aicore__ inline void vcopy(__ubuf__ T* dst, const __ubuf__ T* src, uint8_t repeat,
                             uint16_t dstBlockStride, uint16_t srcBlockStride,
                             uint16_t dstRepeatStride, uint16_t srcRepeatStride) {
  KSAN_REQUIRE_MOVABLE_LANE(vcopy, T);
  const KsanLaneMove call = {sizeof(T),
                             repeat,
                             {ksan::Address(dst), dstBlockStride, dstRepeatStride},
                             {ksan::Address(src), srcBlockStride, srcRepeatStride}};
  ksan_copy_lanes(&call);
}

template <typename T>
__aicore__ inline void vbrcb(__ubuf__ T* dst, const __ubuf__ T* src, uint16_t dstBlockStride,
                             uint16_t dstRepeatStride, uint8_t repeat) {
  KSAN_REQUIRE_MOVABLE_LANE(vbrcb, T);
  const KsanLaneMove call = {sizeof(T),
                             repeat,
                             {ksan::Address(dst), dstBlockStride, dstRepeatStride},
                             {ksan::Address(src), 0, 0}};
  ksan_broadcast_lanes(&call);
}

template <typename T>
__aicore__ inline void vgather(__ubuf__ T* dst, const __ubuf__ uint32_t* offsets, uint32_t base,
                               uint16_t dstRepeatStride, uint8_t repeat) {
  KSAN_REQUIRE_MOVABLE_LANE(vgather, T);
  const KsanGather call = {
      sizeof(T), repeat, {ksan::Address(dst), 1, dstRepeatStride}, base, ksan::Address(offsets)};
  ksan_gather(&call);
}

template <typename T>
__aicore__ inline void vgather(__ubuf__ T* dst, const __ubuf__ uint32_t* offsets, uint64_t config) {
  vgather(dst, offsets, config & 0xffffffff, KSAN_RESULT_REPEAT_FIELD(config), config >> 56);
}

// A dstBlockStride of 0 stands for 1.
template <typename T>
__aicore__ inline void vgatherb(__ubuf__ T* dst, const __ubuf__ uint32_t* offsets, uint32_t base,
                                uint16_t dstRepeatStride, uint8_t dstBlockStride, uint8_t repeat) {
  static_assert(ksan::kIsOneOf<T, uint16_t, uint32_t>, "vgatherb takes uint16_t or uint32_t");
  const KsanGather call = {
      32,
      repeat,
      {ksan::Address(dst), dstBlockStride == 0 ? 1U : dstBlockStride, dstRepeatStride},
      base,
      ksan::Address(offsets)};
  ksan_gather(&call);
}

// src1 holds the pattern if patternMode is 0, and is not read otherwise. The mode is a number, or
// in any enumeration.
template <typename T, typename Mode>
__aicore__ inline void vreducev2(__ubuf__ T* dst, const __ubuf__ T* src0, const __ubuf__ void* src1,
                                 uint16_t repeat, uint8_t src0BlockStride, Mode patternMode,
                                 uint16_t src0RepeatStride, uint16_t src1RepeatStride) {
  KSAN_REQUIRE_MOVABLE_LANE(vreducev2, T);
  const KsanCompress call = {sizeof(T),
                             repeat,
                             ksan::Address(dst),
                             {ksan::Address(src0), src0BlockStride, src0RepeatStride},
                             static_cast<uint8_t>(patternMode),
                             src1RepeatStride,
                             ksan::Address(src1)};
  ksan_compress(&call);
}

// The older form, whose counter mode is another.
template <typename T>
__aicore__ inline void vreduce(__ubuf__ T* dst, const __ubuf__ T* src0, const __ubuf__ T* src1,
                               uint8_t repeat, uint8_t src0BlockStride, uint8_t patternMode,
                               uint8_t src0RepeatStride, uint8_t src1RepeatStride) {
  constexpr int kCounterModeBit = 56;
  if ((ksan_get_ctrl() >> kCounterModeBit & 1) != 0) {
    ksan_unsupported("vreduce in counter mode");
  }
  vreducev2(dst, src0, src1, repeat, src0BlockStride, patternMode, src0RepeatStride,
            src1RepeatStride);
}

// The result is packed, and the pattern's mode has the place of src1's block stride.
template <typename T>
__aicore__ inline void vreduce(__ubuf__ T* dst, const __ubuf__ T* src0, const __ubuf__ T* src1,
                               uint8_t repeat, uint8_t /*dstBlockStride*/, uint8_t src0BlockStride,
                               uint8_t patternMode, uint8_t /*dstRepeatStride*/,
                               uint8_t src0RepeatStride, uint8_t src1RepeatStride) {
  vreduce(dst, src0, src1, repeat, src0BlockStride, patternMode, src0RepeatStride,
          src1RepeatStride);
}

__aicore__ inline int64_t get_rsvd_cnt() { return ksan_get_kept_count(); }

template <typename T>
__aicore__ inline void vtranspose(__ubuf__ T* dst, const __ubuf__ T* src) {
  static_assert(ksan::kIsOneOf<T, int16_t, uint16_t, half>,
                "vtranspose takes int16_t, uint16_t or half");
  ksan_transpose(ksan::Address(dst), ksan::Address(src));
}

// Each register holds eight addresses. A list of sixteen is named by the first of its two.
enum ub_addr8_t : uint32_t { VA0, VA1, VA2, VA3, VA4, VA5, VA6, VA7 };

__aicore__ inline void set_va_reg_sb(ub_addr8_t reg, const uint64_t* addresses) {
  // Copied here, where the loads are checked like any of the kernel's.
  uint64_t copy[8];
  for (int i = 0; i < 8; ++i) {
    copy[i] = addresses[i];
  }
  ksan_set_address_register(reg, copy);
}

enum vpart_t : uint32_t { L128, H128 };

// `src` has sixteen block numbers of 16 bits each, of which this loads one half.
__aicore__ inline void vld_va_reg(ub_addr8_t reg, const __ubuf__ uint64_t* src, vpart_t part) {
  ksan_load_address_register(reg, ksan::Address(src) + (part == H128 ? 16 : 0));
}

__aicore__ inline void scatter_vnchwconv_b8(ub_addr8_t dst, ub_addr8_t src, uint8_t repeat,
                                            uint16_t dstStride, uint16_t srcStride,
                                            bool dstHighHalf, bool srcHighHalf) {
  const KsanListTranspose call = {
      1, repeat, {dst, dstStride, dstHighHalf}, {src, srcStride, srcHighHalf}};
  ksan_transpose_lists(&call);
}

__aicore__ inline void scatter_vnchwconv_b16(ub_addr8_t dst, ub_addr8_t src, uint8_t repeat,
                                             uint16_t dstStride, uint16_t srcStride) {
  const KsanListTranspose call = {2, repeat, {dst, dstStride, 0}, {src, srcStride, 0}};
  ksan_transpose_lists(&call);
}

__aicore__ inline void scatter_vnchwconv_b32(ub_addr8_t dst, ub_addr8_t src, uint8_t repeat,
                                             uint16_t dstStride, uint16_t srcStride) {
  const KsanListTranspose call = {4, repeat, {dst, dstStride, 0}, {src, srcStride, 0}};
  ksan_transpose_lists(&call);
}
