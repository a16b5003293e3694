// How a kernel of the C API begins.
#pragma once

#include "ksan/c_api/call.h"

__aicore__ inline void asc_init() {
  set_atomic_none();
  set_mask_norm();
  set_vector_mask(UINT64_MAX, UINT64_MAX);
}
