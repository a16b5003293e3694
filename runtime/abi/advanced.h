// Steps of the high-level calls that no single instruction of the chip makes.
#pragma once

#include "common.h"

// The vector unit writes bytes of UB with values that are not specified.
KSAN_API void ksan_spoil(uint64_t address, uint64_t size);

// Both arrays are dense. Each extent of the source is 1 or that of the result.
struct KsanBroadcast {
  uint32_t lane_bytes;
  uint64_t dst;
  uint64_t src;
  uint32_t dst_shape[2];
  uint32_t src_shape[2];
};

KSAN_API void ksan_broadcast(const struct KsanBroadcast* call);
