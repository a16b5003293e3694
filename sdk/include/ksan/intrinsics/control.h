// The intrinsics that identify a core, set its modes, and synchronise it.
#pragma once

#include "ksan/abi/buffers.h"
#include "ksan/abi/core.h"
#include "ksan/arch.h"
#include "ksan/intrinsics/types.h"

__aicore__ inline int64_t get_block_idx() { return ksan_block_index(); }
__aicore__ inline int64_t get_block_num() { return ksan_block_count(); }
__aicore__ inline int64_t get_coreid() { return ksan_core_index(); }
__aicore__ inline int64_t get_sys_cnt() { return ksan_cycle(); }
__aicore__ inline int64_t get_subblockid() { return ksan_subblock_index(); }
__aicore__ inline int64_t get_subblockdim() { return ksan_subblock_count(); }

__aicore__ inline void set_vector_mask(uint64_t high, uint64_t low) { ksan_set_mask(high, low); }
__aicore__ inline void set_mask_count() { ksan_set_counter_mode(1); }
__aicore__ inline void set_mask_norm() { ksan_set_counter_mode(0); }
__aicore__ inline int64_t get_ctrl() { return static_cast<int64_t>(ksan_get_ctrl()); }
__aicore__ inline void set_ctrl(uint64_t value) { ksan_set_ctrl(value); }

__aicore__ inline void set_atomic_none() { ksan_set_atomic_op(KSAN_ATOMIC_NONE); }
__aicore__ inline void set_atomic_add() { ksan_set_atomic_op(KSAN_ATOMIC_ADD); }
__aicore__ inline void set_atomic_max() { ksan_set_atomic_op(KSAN_ATOMIC_MAX); }
__aicore__ inline void set_atomic_min() { ksan_set_atomic_op(KSAN_ATOMIC_MIN); }
__aicore__ inline void set_atomic_f32() { ksan_set_atomic_type(KSAN_F32); }
__aicore__ inline void set_atomic_f16() { ksan_set_atomic_type(KSAN_F16); }
__aicore__ inline void set_atomic_bf16() { ksan_set_atomic_type(KSAN_BF16); }
__aicore__ inline void set_atomic_s32() { ksan_set_atomic_type(KSAN_I32); }
__aicore__ inline void set_atomic_s16() { ksan_set_atomic_type(KSAN_I16); }
__aicore__ inline void set_atomic_s8() { ksan_set_atomic_type(KSAN_I8); }

__aicore__ inline void set_flag(pipe_t from, pipe_t to, int64_t id) { ksan_set_flag(from, to, id); }
__aicore__ inline void wait_flag(pipe_t from, pipe_t to, int64_t id) {
  ksan_wait_flag(from, to, id);
}
__aicore__ inline void pipe_barrier(pipe_t pipe) { ksan_barrier(pipe); }

// `config` holds the mode in bits 4 and 5, and the flag in bits 8 to 11.
__aicore__ inline void ffts_cross_core_sync(pipe_t pipe, uint64_t config) {
  ksan_cross_core_set(pipe, (config >> 4) & 3, (config >> 8) & 15);
}
__aicore__ inline void wait_flag_dev(uint64_t id) { ksan_cross_core_wait(id & 15); }
#if KSAN_ARCH == 3510
__aicore__ inline void wait_flag_dev(pipe_t pipe, uint64_t id) {
  ksan_cross_core_wait_on(pipe, id & 15);
}
__aicore__ inline void set_intra_block(pipe_t pipe, uint64_t id) { ksan_pair_set(pipe, id); }
__aicore__ inline void wait_intra_block(pipe_t pipe, uint64_t id) { ksan_pair_wait(pipe, id); }

__aicore__ inline void get_buf(pipe_t pipe, uint64_t id, bool is_non_blocking) {
  ksan_mutex_lock(pipe, id, is_non_blocking ? 0 : 1);
}
__aicore__ inline void rls_buf(pipe_t pipe, uint64_t id, bool is_non_blocking) {
  ksan_mutex_unlock(pipe, id, is_non_blocking ? 0 : 1);
}
#else
// Headers that serve both chips name these in templates that they do not use here.
__aicore__ inline void set_intra_block(pipe_t /*pipe*/, uint64_t /*id*/) {
  ksan_unsupported("set_intra_block, which dav-2201 lacks");
}
__aicore__ inline void wait_intra_block(pipe_t /*pipe*/, uint64_t /*id*/) {
  ksan_unsupported("wait_intra_block, which dav-2201 lacks");
}
#endif
// The model's cross-core flags live in no memory, so their base address has no effect.
__aicore__ inline void set_ffts_base_addr(uint64_t address) {
  ksan_set_block_pointer(KSAN_FLAG_BASE, reinterpret_cast<void*>(address));
}
__aicore__ inline int64_t get_ffts_base_addr() {
  return reinterpret_cast<int64_t>(ksan_block_pointer(KSAN_FLAG_BASE));
}

enum mem_t : uint32_t {};
__aicore__ inline void hset_flag(pipe_t, pipe_t, int64_t, mem_t, bool) {
  ksan_unsupported("hset_flag");
}
__aicore__ inline void hwait_flag(pipe_t, pipe_t, int64_t, mem_t, bool) {
  ksan_unsupported("hwait_flag");
}

// These only mark where a library polls GM, which ksan finds out by itself.
__aicore__ inline void __sync_all_stub(int32_t /*cores*/, bool /*is_vector_only*/) {}
__aicore__ inline void __ib_set_stub(int32_t /*block*/, int32_t /*event*/,
                                     bool /*is_vector_only*/) {}
__aicore__ inline void __ib_wait_stub(int32_t /*block*/, int32_t /*event*/,
                                      bool /*is_vector_only*/) {}

__aicore__ inline GM_ADDR __get_kfc_workspace_addr() {
  return static_cast<GM_ADDR>(ksan_block_pointer(KSAN_SYSTEM_WORKSPACE));
}
__aicore__ inline void __set_kfc_workspace_addr(GM_ADDR workspace) {
  ksan_set_block_pointer(KSAN_SYSTEM_WORKSPACE, workspace);
}

enum cache_line_t : uint64_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum dcci_dst_t : uint64_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };
enum mem_dsb_t : uint64_t { DSB_ALL, DSB_DDR, DSB_UB, DSB_SEQ };

template <typename T>
__aicore__ inline void dcci(T* address, uint64_t entire, uint64_t target = CACHELINE_OUT) {
  if (target == CACHELINE_ALL || target == CACHELINE_OUT) {
    ksan_flush_cache(ksan::Address(address), entire == ENTIRE_DATA_CACHE ? 1 : 0);
  }
}

// Later instructions wait for the scalar unit's accesses, as after a flag from it to itself. That
// knows no memories, so a barrier for GM alone does without it, and hides no race in UB.
__aicore__ inline void dsb(mem_dsb_t memory) {
  if (memory == DSB_ALL || memory == DSB_UB) {
    ksan_set_flag(PIPE_S, PIPE_S, 0);
  }
}

template <typename T>
__aicore__ inline uint64_t ld_dev(__gm__ T* address, int16_t offset) {
  return ksan_uncached_load(ksan::Address(address) + offset, sizeof(T));
}
template <typename T>
__aicore__ inline void st_dev(std::remove_cv_t<T> value, __gm__ T* address, int16_t offset) {
  ksan_uncached_store(ksan::Address(address) + offset, sizeof(T), static_cast<uint64_t>(value));
}

// Prefetches change speed alone.
__aicore__ inline void icache_preload(int64_t /*length*/) {}
__aicore__ inline void preload(const void* /*address*/, int64_t /*length*/ = 0) {}
__aicore__ inline void dc_preload(__gm__ uint64_t* /*address*/, int64_t /*offset*/) {}
