// The C API's atomic modes.
#pragma once

#include "c_api/utils_intf.h"
#include "ksan/c_api/call.h"

#define KSAN_C_ATOMIC(op, suffix, type)                     \
  __aicore__ inline void asc_set_atomic_##op##_##suffix() { \
    set_atomic_##op();                                      \
    set_atomic_##type();                                    \
  }
#define KSAN_C_ATOMICS(op)        \
  KSAN_C_ATOMIC(op, int8, s8)     \
  KSAN_C_ATOMIC(op, int16, s16)   \
  KSAN_C_ATOMIC(op, int, s32)     \
  KSAN_C_ATOMIC(op, bfloat, bf16) \
  KSAN_C_ATOMIC(op, float16, f16) \
  KSAN_C_ATOMIC(op, float, f32)

KSAN_C_ATOMICS(add)
KSAN_C_ATOMICS(max)
KSAN_C_ATOMICS(min)
#undef KSAN_C_ATOMICS
#undef KSAN_C_ATOMIC

__aicore__ inline void asc_set_atomic_none() { set_atomic_none(); }

__aicore__ inline void asc_set_store_atomic_config_v1(uint16_t type, uint16_t op) {
  set_st_atomic_cfg((type & 7) | (op & 3) << 3);
}
__aicore__ inline void asc_get_store_atomic_config(asc_store_atomic_config& config) {
  config.config = get_st_atomic_cfg();
}
