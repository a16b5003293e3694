// The intrinsics that bring data to a cube core's L1 and on to the operands of Mmad.
#pragma once

#include "ksan/abi/cube.h"
#include "ksan/intrinsics/copy.h"

enum addr_cal_mode_t { inc, dec };

namespace ksan {

__aicore__ inline void CubeCopy(KsanSpace space, uint64_t to, uint64_t from, uint16_t count,
                                uint16_t length, uint16_t source_gap, uint16_t destination_gap,
                                KsanType to_type = KSAN_U8, KsanType from_type = KSAN_U8) {
  const KsanCubeCopy copy = {to,      from,     space, count, length, source_gap, destination_gap,
                             to_type, from_type};
  ksan_cube_copy(&copy);
}

__aicore__ inline void CubeLoad(const KsanFractalLoad& load) { ksan_cube_load(&load); }

// The element width that a plain load transposes by.
__aicore__ inline uint8_t TransposedBits(bool transposes, uint32_t element_bits) {
  if (transposes && element_bits != 16) {
    ksan_invalid_parameter("ifTranspose is set, but the elements are not of 16 bits");
  }
  return transposes ? 16 : 0;
}

__aicore__ inline uint16_t FilterExtent(uint8_t low, bool high) { return low + (high ? 256 : 0); }

// A word that is filled with copies of `value`.
template <typename T>
__aicore__ inline uint32_t RepeatedBits(T value) {
  if constexpr (sizeof(T) == 1) {
    return __builtin_bit_cast(uint8_t, value) * 0x1010101U;
  } else if constexpr (sizeof(T) == 2) {
    return __builtin_bit_cast(uint16_t, value) * 0x10001U;
  } else if constexpr (sizeof(T) == 4) {
    return __builtin_bit_cast(uint32_t, value);
  } else {
    return static_cast<uint32_t>(value);
  }
}

}  // namespace ksan

__aicore__ inline void copy_gm_to_cbuf(__cbuf__ void* dst, const __gm__ void* src, uint8_t /*sid*/,
                                       uint16_t nBurst, uint16_t lenBurst, uint16_t srcStride,
                                       uint16_t dstStride, pad_t padMode) {
  if (padMode != PAD_NONE) {
    ksan_unsupported("copy_gm_to_cbuf with a padding mode");
  }
  ksan::CubeCopy(KSAN_L1, ksan::Address(dst), ksan::Address(src), nBurst, lenBurst, srcStride,
                 dstStride);
}

__aicore__ inline void copy_cbuf_to_gm(__gm__ void* dst, const __cbuf__ void* src, uint8_t /*sid*/,
                                       uint16_t nBurst, uint16_t lenBurst, uint16_t srcStride,
                                       uint16_t dstStride) {
  ksan::CubeCopy(KSAN_GM, ksan::Address(dst), ksan::Address(src), nBurst, lenBurst, srcStride,
                 dstStride);
}

// `convControl` widens half to float.
__aicore__ inline void copy_cbuf_to_bt(uint64_t dst, const __cbuf__ void* src, uint16_t convControl,
                                       uint16_t nBurst, uint16_t lenBurst, uint16_t sourceGap,
                                       uint16_t dstGap) {
  ksan::CubeCopy(KSAN_BT, dst, ksan::Address(src), nBurst, lenBurst, sourceGap, dstGap, KSAN_F32,
                 convControl != 0 ? KSAN_F16 : KSAN_F32);
}
template <typename T>
__aicore__ inline void copy_cbuf_to_bt(__biasbuf__ T* dst, const __cbuf__ void* src,
                                       uint16_t convControl, uint16_t nBurst, uint16_t lenBurst,
                                       uint16_t sourceGap, uint16_t dstGap) {
  copy_cbuf_to_bt(ksan::Address(dst), src, convControl, nBurst, lenBurst, sourceGap, dstGap);
}

__aicore__ inline void copy_cbuf_to_fbuf(__fbuf__ void* dst, const __cbuf__ void* src,
                                         uint16_t burstNum, uint16_t burstLen, uint16_t srcGapSize,
                                         uint16_t dstGapSize) {
  ksan::CubeCopy(KSAN_FB, ksan::Address(dst), ksan::Address(src), burstNum, burstLen, srcGapSize,
                 dstGapSize);
}

template <typename T, typename U>
__aicore__ inline void copy_matrix_cbuf_to_cc(__cc__ T* dst, __cbuf__ U* src, uint16_t nBurst,
                                              uint16_t lenBurst, uint16_t srcStride,
                                              uint16_t dstStride) {
  ksan::CubeCopy(KSAN_L0C, ksan::Address(dst), ksan::Address(src), nBurst, lenBurst, srcStride,
                 dstStride, ksan::TypeOf<T>(), ksan::TypeOf<U>());
}

#define KSAN_ND_TO_NZ(name, size)                                                       \
  __aicore__ inline void name(                                                          \
      __cbuf__ void* dst, const __gm__ void* src, uint8_t /*sid*/, uint16_t ndNum,      \
      uint16_t nValue, uint16_t dValue, uint16_t srcNdMatrixStride, uint16_t srcDValue, \
      uint16_t dstNzC0Stride, uint16_t dstNzNStride, uint16_t dstNzMatrixStride) {      \
    const KsanNdToNz copy = {ksan::Address(dst),                                        \
                             ksan::Address(src),                                        \
                             size,                                                      \
                             ndNum,                                                     \
                             nValue,                                                    \
                             dValue,                                                    \
                             srcNdMatrixStride,                                         \
                             srcDValue,                                                 \
                             dstNzC0Stride,                                             \
                             dstNzNStride,                                              \
                             dstNzMatrixStride};                                        \
    ksan_cube_copy_nd_to_nz(&copy);                                                     \
  }
KSAN_ND_TO_NZ(copy_gm_to_cbuf_multi_nd2nz_b8, 1)
KSAN_ND_TO_NZ(copy_gm_to_cbuf_multi_nd2nz_b16, 2)
KSAN_ND_TO_NZ(copy_gm_to_cbuf_multi_nd2nz_b32s, 4)
#undef KSAN_ND_TO_NZ

// NOLINTBEGIN(bugprone-macro-parentheses): To is a qualifier.
#define KSAN_LOAD_FROM_GM(name, To, space)                                                   \
  __aicore__ inline void name(To void* dst, const __gm__ void* src, uint16_t baseIdx,        \
                              uint8_t repeat, uint16_t srcStride, uint16_t dstGap,           \
                              uint8_t /*sid*/, addr_cal_mode_t mode) {                       \
    ksan::CubeLoad({ksan::Address(dst), ksan::Address(src), space, KSAN_GM, baseIdx, repeat, \
                    srcStride, dstGap, 0, 0, mode == dec});                                  \
  }                                                                                          \
  __aicore__ inline void name(To void* dst, const __gm__ void* src, uint16_t baseIdx,        \
                              uint8_t repeat, uint16_t srcStride, uint8_t sid) {             \
    name(dst, src, baseIdx, repeat, srcStride, 0, sid, inc);                                 \
  }

#define KSAN_LOAD_FROM_L1(name, To, space, bits)                                                 \
  template <typename T>                                                                          \
  __aicore__ inline void name(To T* dst, const __cbuf__ void* src, uint16_t baseIdx,             \
                              uint8_t repeat, uint16_t srcStride, uint16_t dstGap,               \
                              uint8_t /*sid*/, bool transpose, addr_cal_mode_t mode) {           \
    ksan::CubeLoad({ksan::Address(dst), ksan::Address(src), space, KSAN_L1, baseIdx, repeat,     \
                    srcStride, dstGap, 0, ksan::TransposedBits(transpose, bits), mode == dec});  \
  }                                                                                              \
  template <typename T>                                                                          \
  __aicore__ inline void name(To T* dst, const __cbuf__ void* src, uint16_t baseIdx,             \
                              uint8_t repeat, uint16_t srcStride, uint8_t sid, bool transpose) { \
    name(dst, src, baseIdx, repeat, srcStride, 0, sid, transpose, inc);                          \
  }

#define KSAN_LOAD_TRANSPOSED(name, To, space, bits)                                               \
  template <typename T>                                                                           \
  __aicore__ inline void name(To T* dst, const __cbuf__ void* src, uint16_t indexID,              \
                              uint8_t repeat, uint16_t srcStride, uint16_t dstGap, bool addrMode, \
                              uint16_t dstFracGap) {                                              \
    ksan::CubeLoad({ksan::Address(dst), ksan::Address(src), space, KSAN_L1, indexID, repeat,      \
                    srcStride, dstGap, dstFracGap, bits, addrMode});                              \
  }

#define KSAN_LOAD_WINDOWS(name, To, space, bits)                                                   \
  template <typename T>                                                                            \
  __aicore__ inline void name(To T* dst, const __cbuf__ void* src, uint16_t stepK, uint16_t stepM, \
                              uint16_t posK, uint16_t posM, uint8_t strideW, uint8_t strideH,      \
                              uint8_t filterW, uint8_t filterH, uint8_t dilationW,                 \
                              uint8_t dilationH, bool filterSizeW, bool filterSizeH,               \
                              bool transpose, bool fmatrixCtrl, uint16_t sizeChannel) {            \
    const KsanWindowLoad load = {ksan::Address(dst),                                               \
                                 ksan::Address(src),                                               \
                                 space,                                                            \
                                 bits,                                                             \
                                 sizeChannel,                                                      \
                                 stepK,                                                            \
                                 stepM,                                                            \
                                 posK,                                                             \
                                 posM,                                                             \
                                 ksan::FilterExtent(filterW, filterSizeW),                         \
                                 ksan::FilterExtent(filterH, filterSizeH),                         \
                                 strideW,                                                          \
                                 strideH,                                                          \
                                 dilationW,                                                        \
                                 dilationH,                                                        \
                                 transpose,                                                        \
                                 fmatrixCtrl};                                                     \
    ksan_cube_load_windows(&load);                                                                 \
  }

// `config` holds the repeats, the blocks of each and the gap, in 16 bits each.
#define KSAN_FILL(name, To, space)                                                    \
  template <typename T>                                                               \
  __aicore__ inline void name(To void* dst, int64_t config, T value) {                \
    ksan_cube_fill(space, ksan::Address(dst), config & 0xffff, config >> 16 & 0xffff, \
                   config >> 32 & 0xffff, ksan::RepeatedBits(value));                 \
  }
#define KSAN_FILLS(name, To, space) \
  KSAN_FILL(name, To, space)        \
  KSAN_FILL(name##_bf16, To, space) \
  KSAN_FILL(name##_h, To, space)    \
  KSAN_FILL(name##_ui, To, space)

#define KSAN_LOADS(suffix, To, space)                                               \
  KSAN_LOAD_FROM_GM(load_gm_to_##suffix, To, space)                                 \
  KSAN_LOAD_FROM_GM(load_gm_to_##suffix##_s4, To, space)                            \
  KSAN_LOAD_FROM_L1(load_cbuf_to_##suffix, To, space, sizeof(T) * 8)                \
  KSAN_LOAD_FROM_L1(load_cbuf_to_##suffix##_s4, To, space, 4)                       \
  KSAN_LOAD_TRANSPOSED(load_cbuf_to_##suffix##_transpose, To, space, sizeof(T) * 8) \
  KSAN_LOAD_WINDOWS(img2colv2_cbuf_to_##suffix, To, space, sizeof(T) * 8)           \
  KSAN_FILLS(create_##suffix##_matrix, To, space)
// NOLINTEND(bugprone-macro-parentheses)

KSAN_LOADS(ca, __ca__, KSAN_L0A)
KSAN_LOADS(cb, __cb__, KSAN_L0B)
KSAN_LOAD_FROM_GM(load_gm_to_cbuf, __cbuf__, KSAN_L1)
KSAN_LOAD_TRANSPOSED(load_cbuf_to_cb_transpose_s4, __cb__, KSAN_L0B, 4)
KSAN_LOAD_WINDOWS(img2colv2_cbuf_to_ca_s4, __ca__, KSAN_L0A, 4)
KSAN_FILLS(create_cbuf_matrix, __cbuf__, KSAN_L1)
#undef KSAN_LOADS
#undef KSAN_FILLS
#undef KSAN_FILL
#undef KSAN_LOAD_WINDOWS
#undef KSAN_LOAD_TRANSPOSED
#undef KSAN_LOAD_FROM_L1
#undef KSAN_LOAD_FROM_GM

// The upper half of `src` is the address of the indices.
__aicore__ inline void load_cbuf_to_cb_sp(__cb__ void* dst, const __cbuf__ void* src,
                                          uint16_t startID, uint8_t repeat) {
  const uint64_t both = ksan::Address(src);
  ksan_cube_load_sparse(ksan::Address(dst), both & 0xffffffff, both >> 32, startID, repeat);
}

__aicore__ inline void set_fmatrix(uint64_t config) {
  ksan_cube_set_register(KSAN_LEFT_MAP, config);
}
__aicore__ inline void set_fmatrix_b(uint64_t config) {
  ksan_cube_set_register(KSAN_RIGHT_MAP, config);
}
__aicore__ inline void set_padding(uint64_t bits) {
  ksan_cube_set_register(KSAN_WINDOW_PADDING, bits);
}
__aicore__ inline void set_l3d_rpt(uint64_t config) {
  ksan_cube_set_register(KSAN_WINDOW_REPEAT, config);
}
__aicore__ inline void set_l1_3d_size(uint64_t bytes) {
  ksan_cube_set_register(KSAN_WINDOW_BOUNDARY, bytes);
}

// Image preprocessing is refused where it would run. Nothing else reads its registers.
template <typename... Shape>
__aicore__ inline void load_image_to_cbuf(__cbuf__ void* /*dst*/, Shape... /*shape*/) {
  ksan_unsupported("load_image_to_cbuf (AIPP)");
}
// clang-format off
#define KSAN_AIPP(number) __aicore__ inline void set_aipp_spr_##number(uint64_t /*config*/) {}
KSAN_AIPP(0) KSAN_AIPP(1) KSAN_AIPP(2) KSAN_AIPP(3) KSAN_AIPP(4) KSAN_AIPP(5) KSAN_AIPP(6)
KSAN_AIPP(7) KSAN_AIPP(8) KSAN_AIPP(9) KSAN_AIPP(18) KSAN_AIPP(19) KSAN_AIPP(20) KSAN_AIPP(21)
#undef KSAN_AIPP
    // clang-format on
