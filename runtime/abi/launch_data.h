// Memory that a library passes to one launch, such as tiling data.
#pragma once

#include "host.h"

// As ksan_unmap_host, but ordered after the work that was submitted to `stream`.
KSAN_API enum KsanStatus ksan_unmap_host_after(void* host, void* stream);
