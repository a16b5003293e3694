// The cost table and the profile's writer, for modules of other languages. No call needs a device.
#pragma once

#include "common.h"

// 0 if there is no chip of that name.
KSAN_API uint32_t ksan_arch_of_chip(const char* name);

// Cycles as msKPP works them out from its measurements of dav-2201. 0 if it has none that apply.
// `converts` is between the formats ND and NZ, and `hit_ratio` is that of the L2 cache.
KSAN_API uint64_t ksan_mskpp_move_cycles(enum KsanSpace from, enum KsanSpace to, uint64_t bytes,
                                         uint32_t repeats, int converts, double hit_ratio);
KSAN_API uint64_t ksan_mskpp_vector_cycles(const char* intrinsic, enum KsanType from,
                                           enum KsanType to, uint64_t source_bytes);
// `products` is m * k * n.
KSAN_API uint64_t ksan_mskpp_mmad_cycles(uint64_t products, uint32_t element_bytes);

enum KsanSliceKind { KSAN_SLICE_MOVE, KSAN_SLICE_COMPUTATION, KSAN_SLICE_SET, KSAN_SLICE_WAIT };

// What one pipe does for a while.
struct KsanSlice {
  const char* core;  // Empty if the cores are not told apart.
  const char* pipe;
  const char* name;
  const char* detail;
  const char* source;
  uint64_t start;
  uint64_t cycles;
  uint64_t amount;  // A move's bytes, a computation's operations, or the index of a wait's set.
  enum KsanSliceKind kind;
};

// Is given the name and the text of each file, which last only during the call.
typedef void (*KsanFileSink)(const char* name, const char* text, size_t size);

KSAN_API void ksan_format_trace(uint32_t arch, const struct KsanSlice* slices, size_t count,
                                KsanFileSink sink);
KSAN_API void ksan_format_statistics(uint32_t arch, const struct KsanSlice* slices, size_t count,
                                     KsanFileSink sink);
