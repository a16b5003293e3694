// The C API's vector calls.
#pragma once

#include "ksan/c_api/arithmetic.h"
#include "ksan/c_api/convert.h"
#include "ksan/c_api/rearrange.h"
#include "ksan/c_api/reduce.h"

KSAN_C_CALL(AIV, asc_set_mask_count, (), set_mask_count())
KSAN_C_CALL(AIV, asc_set_mask_norm, (), set_mask_norm())
KSAN_C_CALL(AIV, asc_set_vector_mask, (uint64_t mask1, uint64_t mask0),
            set_vector_mask(mask1, mask0))
