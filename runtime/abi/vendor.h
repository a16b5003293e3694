// Tells the runtime what the vendor's tensors do not hold: the buffers that they came from.
#pragma once

#include "compiler.h"

// A handle is the address of the vendor's record of a buffer. A buffer of 0 is none.
KSAN_API void ksan_vendor_bind(const void* handle, uint32_t buffer);
// The buffer that was last bound to it, or 0.
KSAN_API uint32_t ksan_vendor_buffer(const void* handle);
// A handle for a buffer of which the vendor keeps no record.
KSAN_API void* ksan_vendor_make_handle(uint32_t buffer);
// `handle`, or null if it is left over from a buffer that does not hold `address`.
KSAN_API void* ksan_vendor_check_handle(void* handle, uint32_t address);

// ksan-cc tells before a call whether the user's own code makes it, and the callee's hook asks.
KSAN_API void ksan_vendor_note_caller(int is_user);
KSAN_API int ksan_vendor_caller_is_user(void);

// `origin` is 0 for a tensor that SetGlobalBuffer has not bound.
KSAN_API void ksan_view_global(struct KsanGlobalTensor* view, uint64_t address, uint64_t origin);
KSAN_API void ksan_view_local(struct KsanLocalTensor* view, uint32_t address, const void* handle);
