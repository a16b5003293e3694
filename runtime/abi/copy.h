// Copies between GM and UB. The kernel headers check each form's ranges, as they know its units.
#pragma once

#include "common.h"

// `count` bursts of `length` bytes. Strides are bytes, from start to start.
struct KsanBursts {
  uint64_t destination;
  uint64_t source;
  uint64_t destination_stride;
  uint64_t source_stride;
  uint32_t length;
  uint32_t count;
};

// Bytes put before and after each burst, which is then filled up to a whole 32-byte block.
struct KsanPadding {
  uint32_t element_size;  // 1, 2 or 4: how much of the pad value is repeated.
  uint32_t left;
  uint32_t right;
  uint32_t with_zeros;  // In place of the pad value.
};

KSAN_API void ksan_copy_in(const struct KsanBursts* bursts, uint32_t gm_alignment);
KSAN_API void ksan_copy_in_padded(const struct KsanBursts* bursts,
                                  const struct KsanPadding* padding);
// Follows the atomic mode.
KSAN_API void ksan_copy_out(const struct KsanBursts* bursts, uint32_t gm_alignment);
KSAN_API void ksan_copy_within_ub(const struct KsanBursts* bursts);

KSAN_API void ksan_set_pad_value(uint64_t bits);

// The scalar unit's atomic store to GM, and its mode as the register holds it.
KSAN_API void ksan_set_store_atomic_mode(uint64_t config);
KSAN_API uint64_t ksan_get_store_atomic_mode(void);
KSAN_API void ksan_store_atomically(uint64_t address, uint32_t size, uint32_t bits);
