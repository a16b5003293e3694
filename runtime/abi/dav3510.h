// Vector instructions and copies of dav-3510. The device does their work in registers; here it goes
// through the part of UB that programs may not use.
#pragma once

#include "copy.h"
#include "elementwise.h"
#include "rearrange.h"

#define KSAN_RESERVED_UB 0x3e000U

// Fills a block with one lane: the one at `source`, or the low bytes of `source` itself.
KSAN_API void ksan_fill_block(uint64_t dst, uint32_t lane_bytes, uint64_t source, int is_address);
// Fills a repeat with 0, 1, 2 and so on.
KSAN_API void ksan_fill_ramp(uint64_t dst, enum KsanType type);
// Stores the value in the extremum register, and its index in a source whose repeats lie
// `repeat_lanes` apart.
KSAN_API void ksan_store_extremum(uint64_t dst, uint32_t lane_bytes, uint32_t repeat_lanes,
                                  int with_index);

// As ksan_compare, but lanes that are masked off give 0.
KSAN_API void ksan_compare_masked(const struct KsanElementwise* call);
// The reverse of ksan_gather: `call->dst` is the source.
KSAN_API void ksan_scatter(const struct KsanGather* call);

// As ksan_copy_in_padded. With `always_fills`, the pad value also fills what was not asked for.
// Compact bursts lie end to end, and are padded as one.
KSAN_API void ksan_copy_in_filled(const struct KsanBursts* bursts,
                                  const struct KsanPadding* padding, int always_fills,
                                  int is_compact);

// Two loops around every copy in one direction, the inner one first. Strides are bytes.
struct KsanCopyLoop {
  uint64_t count;
  uint64_t source_stride;
  uint64_t destination_stride;
};
// Null ends them.
KSAN_API void ksan_set_copy_loops(int into_ub, const struct KsanCopyLoop loops[2]);
