// The cores on which a CPU unit test asks for its kernels to run.
#pragma once

#include "compiler.h"

enum KsanKernelMode { KSAN_OWN_CORES, KSAN_VECTOR_CORES_ONLY, KSAN_CUBE_CORES_ONLY };

// Holds for the calling thread.
KSAN_API void ksan_set_kernel_mode(enum KsanKernelMode mode);

// As ksan_launch_called, on the cores of the thread's mode.
KSAN_API void ksan_launch_in_mode(const struct KsanKernel* kernel, const void* arguments,
                                  size_t size);
