// Host memory that submitted work uses, such as tiling data.
#pragma once

#include "host.h"

// As ksan_unmap_host, but ordered after the work that was submitted to `stream`.
KSAN_API enum KsanStatus ksan_unmap_host_after(void* host, void* stream);

// Runs what a schedule has held back, and orders nothing. Call it before such memory goes away.
KSAN_API void ksan_run_held_work(void);
