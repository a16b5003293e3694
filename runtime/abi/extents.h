// Bounds inside an allocation, which only the program's libraries know.
#pragma once

#include "common.h"

struct KsanExtent {
  const void* address;
  uint64_t size;
  const char* name;  // Such as "input x", "workspace" or "tiling data".
};

// The tensors of the calling thread's next launch. The table and its names are copied.
KSAN_API void ksan_declare_extents(const struct KsanExtent* extents, size_t count);
