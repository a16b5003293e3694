// The paths by which dav-3510 joins a cube core to the UB of its block's vector cores.
#pragma once

#include "cube.h"

// A vector core copies from its UB to L1, and a cube core from L1 to the UB of `subblock`. Each
// does nothing on the other type of core. Lengths and gaps count 32 bytes.
KSAN_API void ksan_cube_copy_with_ub(const struct KsanCubeCopy* copy, uint32_t subblock);
KSAN_API void ksan_cube_fixpipe_to_ub(const struct KsanFixpipe* fixpipe, uint32_t subblock);
