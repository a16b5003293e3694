// The C API's bit operations.
#pragma once

#include "ksan/c_api/call.h"

__aicore__ inline int64_t asc_clz(uint64_t value_in) { return clz(value_in); }
__aicore__ inline int64_t asc_ffs(uint64_t value) { return sff1(value); }
__aicore__ inline int64_t asc_ffz(uint64_t value) { return sff0(value); }
__aicore__ inline int64_t asc_popc(uint64_t value) { return bcnt1(value); }
__aicore__ inline int64_t asc_zero_bits_cnt(uint64_t value) { return bcnt0(value); }
__aicore__ inline int64_t asc_sflbits(int64_t value) { return sflbits(value); }
__aicore__ inline uint64_t asc_set_nthbit(uint64_t bits, int64_t idx) {
  return sbitset1(bits, idx);
}
__aicore__ inline uint64_t asc_clear_nthbit(uint64_t bits, int64_t idx) {
  return sbitset0(bits, idx);
}
