// Vector instructions that move lanes without looking at their values.
#pragma once

#include "common.h"

struct KsanLaneMove {
  uint32_t lane_bytes;
  uint32_t repeats;
  struct KsanVectorOperand dst;
  struct KsanVectorOperand src;
};

KSAN_API void ksan_copy_lanes(const struct KsanLaneMove* call);
// Fills a block with each of eight lanes a repeat. The source is packed, whatever its strides.
KSAN_API void ksan_broadcast_lanes(const struct KsanLaneMove* call);

struct KsanGather {
  uint32_t lane_bytes;  // 32 gathers whole blocks, eight a repeat, and ignores the mask.
  uint32_t repeats;
  struct KsanVectorOperand dst;
  uint64_t base;
  uint64_t offsets;  // The address of packed 32-bit byte offsets from `base`.
};

KSAN_API void ksan_gather(const struct KsanGather* call);

// Packs the lanes that a pattern of bits keeps.
struct KsanCompress {
  uint32_t lane_bytes;
  uint32_t repeats;
  uint64_t dst;
  struct KsanVectorOperand src;
  uint32_t fixed_pattern;  // 1 to 7, or 0 for the bits at `pattern`.
  uint32_t pattern_repeat_stride;
  uint64_t pattern;
};

KSAN_API void ksan_compress(const struct KsanCompress* call);
KSAN_API uint64_t ksan_get_kept_count(void);

// 16 by 16 lanes of two bytes.
KSAN_API void ksan_transpose(uint64_t dst, uint64_t src);

// Sixteen blocks, whose addresses are in two neighbouring address registers.
struct KsanBlockList {
  uint32_t first_register;
  uint32_t repeat_stride;
  uint32_t high_half;  // Lanes of one byte fill only half of each block.
};

struct KsanListTranspose {
  uint32_t lane_bytes;
  uint32_t repeats;
  struct KsanBlockList dst;
  struct KsanBlockList src;
};

KSAN_API void ksan_set_address_register(uint32_t index, const uint64_t addresses[8]);
// From eight block numbers of 16 bits each in UB.
KSAN_API void ksan_load_address_register(uint32_t index, uint64_t address);
KSAN_API void ksan_transpose_lists(const struct KsanListTranspose* call);
