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

// Only the open parts of a pool may be accessed. A part may also stand outside any pool.
// `api` names the call in reports.
KSAN_API void ksan_pool_register(const char* api, const void* address, uint64_t size);
KSAN_API void ksan_pool_unregister(const char* api, const void* address);
KSAN_API void ksan_pool_open_part(const char* api, const void* address, uint64_t size);
KSAN_API void ksan_pool_close_part(const char* api, const void* address);

enum KsanPermission { KSAN_PERMIT_READ = 1, KSAN_PERMIT_WRITE = 2, KSAN_PERMIT_OTHER_DEVICES = 4 };
KSAN_API void ksan_pool_permit(const char* api, const void* address, uint32_t permissions);
