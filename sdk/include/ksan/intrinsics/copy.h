// The intrinsics that copy between GM and UB, and the lowering that Ascend C's copies share.
#pragma once

#include "ksan/abi/copy.h"
#include "ksan/abi/dav3510.h"
#include "ksan/abi/diagnostics.h"
#include "ksan/intrinsics/types.h"

enum pad_t {
  PAD_NONE,
  PAD_MODE1,
  PAD_MODE2,
  PAD_MODE3,
  PAD_MODE4,
  PAD_MODE5,
  PAD_MODE6,
  PAD_MODE7,
  PAD_MODE8
};
enum bm_t { BM_DISABLE, BM_ENABLE };

namespace ksan {

constexpr uint32_t kCopyBlock = 32;
constexpr uint32_t kMaxBursts = 4095;
constexpr uint32_t kMaxBurstBytes = 2097151;
constexpr int64_t kMaxGmStride = (int64_t{1} << 40) - 1;

// What an API calls the values of a copy, for reports.
struct BurstNames {
  const char* count;
  const char* length;
  const char* left;
  const char* right;
};
constexpr BurstNames kIntrinsicNames = {"nBurst", "lenBurst", "leftPaddingNum", "rightPaddingNum"};

__aicore__ constexpr uint64_t RoundUpToBlock(uint64_t bytes) {
  return (bytes + kCopyBlock - 1) / kCopyBlock * kCopyBlock;
}

// The length and the gaps count 32-byte blocks.
__aicore__ inline KsanBursts BlockBursts(const char* count_name, uint64_t to, uint64_t from,
                                         uint16_t count, uint16_t length, uint16_t source_gap,
                                         uint16_t destination_gap) {
  CheckRange(count_name, count, 0, kMaxBursts);
  return {to,
          from,
          (uint64_t{length} + destination_gap) * kCopyBlock,
          (uint64_t{length} + source_gap) * kCopyBlock,
          length * kCopyBlock,
          count};
}

// The length and the gap in GM count bytes; the gap in UB counts 32-byte blocks.
struct ByteBursts {
  uint16_t count;
  uint32_t length;
  int64_t source_gap;
  int64_t destination_gap;
  bool is_compact = false;  // In UB the bursts then lie end to end.

  __aicore__ void Check(const BurstNames& names) const {
    CheckRange(names.count, count, 0, kMaxBursts);
    CheckRange(names.length, length, 0, kMaxBurstBytes);
  }

  // dav-2201's gaps may have any value of their type. One that is never taken does no harm.
  __aicore__ void CheckGap(const char* name, int64_t gap, int64_t min, int64_t max) const {
    if (KSAN_ARCH == 3510 && count > 1) {
      CheckRange(name, gap, min, max);
    }
  }
};

// `left` and `right` count elements.
__aicore__ inline void CopyInPadded(const BurstNames& names, uint64_t to, uint64_t from,
                                    const ByteBursts& shape, uint32_t element_size, uint8_t left,
                                    uint8_t right, bool always_fills = false) {
  shape.Check(names);
  shape.CheckGap("srcStride", shape.source_gap, -int64_t{shape.length}, kMaxGmStride);
  shape.CheckGap("dstStride", shape.is_compact ? 0 : shape.destination_gap, 0, UINT16_MAX);
  CheckRange(names.left, left, 0, kCopyBlock / element_size);
  CheckRange(names.right, right, 0, kCopyBlock / element_size);
  // The hardware pads 64-bit elements as pairs of 32-bit ones.
  const KsanPadding padding = {element_size < 4 ? element_size : 4, left * element_size,
                               right * element_size, 0};
  const uint64_t padded = RoundUpToBlock(uint64_t{shape.length} + padding.left + padding.right);
  const KsanBursts bursts = {
      to,
      from,
      shape.is_compact ? shape.length : padded + shape.destination_gap * kCopyBlock,
      uint64_t{shape.length} + shape.source_gap,
      shape.length,
      shape.count};
  ksan_copy_in_filled(&bursts, &padding, always_fills, shape.is_compact);
}

__aicore__ inline void CopyOutUnaligned(const BurstNames& names, uint64_t to, uint64_t from,
                                        const ByteBursts& shape) {
  shape.Check(names);
  shape.CheckGap("srcStride", shape.is_compact ? 0 : shape.source_gap, 0, UINT16_MAX);
  shape.CheckGap("dstStride", shape.destination_gap, 0, kMaxGmStride);
  const KsanBursts bursts = {to,
                             from,
                             uint64_t{shape.length} + shape.destination_gap,
                             shape.is_compact
                                 ? shape.length
                                 : RoundUpToBlock(shape.length) + shape.source_gap * kCopyBlock,
                             shape.length,
                             shape.count};
  ksan_copy_out(&bursts, 1);
}

}  // namespace ksan

// Each intrinsic also takes its values packed into a word or two, as the instruction holds them.

// NOLINTBEGIN(bugprone-macro-parentheses): To and From are qualifiers.
#define KSAN_BLOCK_COPY(name, To, From, issue)                                                 \
  __aicore__ inline void name(To void* dst, const From void* src, uint8_t /*sid*/,             \
                              uint16_t nBurst, uint16_t lenBurst, uint16_t srcStride,          \
                              uint16_t dstStride, bm_t byteMode = BM_DISABLE) {                \
    if (byteMode != BM_DISABLE) {                                                              \
      ksan_unsupported(#name " in byte mode");                                                 \
    }                                                                                          \
    const KsanBursts bursts =                                                                  \
        ksan::BlockBursts(ksan::kIntrinsicNames.count, ksan::Address(dst), ksan::Address(src), \
                          nBurst, lenBurst, srcStride, dstStride);                             \
    issue;                                                                                     \
  }                                                                                            \
  __aicore__ inline void name(To void* dst, const From void* src, uint64_t config,             \
                              bm_t byteMode = BM_DISABLE) {                                    \
    name(dst, src, 0, config >> 4 & 0xfff, config >> 16 & 0xffff, config >> 32 & 0xffff,       \
         config >> 48, byteMode);                                                              \
  }
// NOLINTEND(bugprone-macro-parentheses)

KSAN_BLOCK_COPY(copy_gm_to_ubuf, __ubuf__, __gm__, ksan_copy_in(&bursts, 1))
KSAN_BLOCK_COPY(copy_ubuf_to_gm, __gm__, __ubuf__, ksan_copy_out(&bursts, 1))
KSAN_BLOCK_COPY(copy_ubuf_to_ubuf, __ubuf__, __ubuf__, ksan_copy_within_ub(&bursts))
#undef KSAN_BLOCK_COPY

#define KSAN_BYTE_COPY(name, To, From, lowering, ...)                                          \
  __aicore__ inline void name(                                                                 \
      To void* dst, const From void* src, uint8_t /*sid*/, uint16_t nBurst, uint32_t lenBurst, \
      [[maybe_unused]] uint8_t leftPaddingNum, [[maybe_unused]] uint8_t rightPaddingNum,       \
      uint32_t srcGap, uint32_t dstGap) {                                                      \
    ksan::lowering(ksan::kIntrinsicNames, ksan::Address(dst), ksan::Address(src),              \
                   {nBurst, lenBurst, srcGap, dstGap}, ##__VA_ARGS__);                         \
  }                                                                                            \
  __aicore__ inline void name(To void* dst, const From void* src, uint64_t config,             \
                              uint64_t gaps) {                                                 \
    name(dst, src, 0, config >> 4 & 0xfff, config >> 16 & 0x1fffff, config >> 48 & 0x3f,       \
         config >> 54 & 0x3f, gaps & 0xffffffff, gaps >> 32);                                  \
  }
#define KSAN_BYTE_COPIES(bits)                                                              \
  KSAN_BYTE_COPY(copy_gm_to_ubuf_align_b##bits, __ubuf__, __gm__, CopyInPadded, (bits) / 8, \
                 leftPaddingNum, rightPaddingNum)                                           \
  KSAN_BYTE_COPY(copy_ubuf_to_gm_align_b##bits, __gm__, __ubuf__, CopyOutUnaligned)

KSAN_BYTE_COPIES(8)
KSAN_BYTE_COPIES(16)
KSAN_BYTE_COPIES(32)
#undef KSAN_BYTE_COPIES
#undef KSAN_BYTE_COPY

__aicore__ inline void set_mov_pad_val(uint64_t bits) { ksan_set_pad_value(bits); }
