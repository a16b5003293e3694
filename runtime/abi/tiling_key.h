// The tiling key, by which one kernel chooses among its branches.
#pragma once

#include "common.h"

// For the host: the key of the calling thread's launches from now on. It starts as 0.
KSAN_API void ksan_set_tiling_key(uint64_t key);
// For kernels: the key of the running launch.
KSAN_API uint64_t ksan_tiling_key(void);
