// What the CPU unit tests of tikicpulib need of the machine.
#pragma once

#include "compiler.h"

// Zeroed memory that has one address on the host and on the device. Null if there is no room.
KSAN_API void* ksan_shared_allocate(uint64_t size);
KSAN_API void ksan_shared_free(void* address);

// Between these two, a kernel that the thread calls like a function is launched on the default
// stream. The second returns how many were.
KSAN_API void ksan_direct_calls_begin(uint64_t blocks);
KSAN_API uint64_t ksan_direct_calls_end(void);

// Takes the place of ksan_launch_configured in the stubs of `ksan-cc --cpu-debug`.
KSAN_API void ksan_launch_called(const struct KsanKernel* kernel, const void* arguments,
                                 size_t size);
