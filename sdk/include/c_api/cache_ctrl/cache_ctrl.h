// The C API's control of the scalar unit's caches.
#pragma once

#include "ksan/c_api/call.h"

__aicore__ inline void asc_dcci_single(__gm__ void* dst) { dcci(dst, SINGLE_CACHE_LINE); }
__aicore__ inline void asc_ub_dcci_single(__ubuf__ void* dst) {
  dcci(dst, SINGLE_CACHE_LINE, CACHELINE_UB);
}

#define KSAN_C_FLUSH(name, target) \
  __aicore__ inline void name() { dcci<void>(nullptr, ENTIRE_DATA_CACHE, target); }

KSAN_C_FLUSH(asc_dcci_entire_all, CACHELINE_ALL)
KSAN_C_FLUSH(asc_dcci_entire_ub, CACHELINE_UB)
KSAN_C_FLUSH(asc_dcci_entire_out, CACHELINE_OUT)
KSAN_C_FLUSH(asc_dcci_entire_atomic, CACHELINE_ATOMIC)
#undef KSAN_C_FLUSH

__aicore__ inline void asc_datacache_preload(__gm__ uint64_t* address, int64_t offset) {
  dc_preload(address, offset);
}
__aicore__ inline void asc_icache_preload(const void* addr, int64_t prefetch_len) {
  preload(addr, prefetch_len);
}
__aicore__ inline int64_t asc_get_icache_preload_status() { return get_icache_prl_st(); }
