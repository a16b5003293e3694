// What a core can tell of itself, and its aids to debugging.
#pragma once

#include "ksan/intrinsics/types.h"

// The version is in bits 32 to 43.
__aicore__ inline int64_t get_arch_ver() { return int64_t{0x220} << 32; }

// Kernels are host code here, so this is an address in the host's program.
[[gnu::noinline]] __aicore__ inline int64_t get_pc() {
  return reinterpret_cast<int64_t>(__builtin_return_address(0));
}

// The model fetches no instructions, so a preload is over at once.
__aicore__ inline int64_t get_icache_prl_st() { return 0; }

// These mark a stretch for the vendor's profiler.
__aicore__ inline void metrics_prof_start() {}
__aicore__ inline void metrics_prof_stop() {}

__aicore__ inline void trap() { ksan_trap("the kernel called Trap"); }
__aicore__ inline void trap(uint64_t /*code*/) { trap(); }

// Bit 0 arms a watch on a range of UB.
#define KSAN_WATCH_INTRINSIC(name)                            \
  __aicore__ inline void name(uint64_t config) {              \
    if ((config & 1) != 0) {                                  \
      ksan_unsupported("a hardware watch on UB (" #name ")"); \
    }                                                         \
  }

KSAN_WATCH_INTRINSIC(set_data_exp_0)
KSAN_WATCH_INTRINSIC(set_data_exp_1)
KSAN_WATCH_INTRINSIC(set_data_exp_2)
KSAN_WATCH_INTRINSIC(set_data_exp_3)
#undef KSAN_WATCH_INTRINSIC
