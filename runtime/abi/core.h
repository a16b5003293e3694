// A core's identity, modes, flags, barriers and data cache.
#pragma once

#include "common.h"

KSAN_API int64_t ksan_block_index(void);
KSAN_API int64_t ksan_block_count(void);
// Among the block's cores of the caller's type.
KSAN_API int64_t ksan_subblock_index(void);
KSAN_API int64_t ksan_subblock_count(void);
KSAN_API int64_t ksan_core_index(void);
// Counts the core's instructions; it only ever grows.
KSAN_API int64_t ksan_cycle(void);

KSAN_API void ksan_set_mask(uint64_t high, uint64_t low);
KSAN_API void ksan_set_counter_mode(int is_on);
// The mask of a call that takes an element count, and the state in which that call leaves it.
KSAN_API void ksan_begin_counted_mask(uint32_t count);
KSAN_API void ksan_end_counted_mask(void);
KSAN_API uint64_t ksan_get_ctrl(void);
KSAN_API void ksan_set_ctrl(uint64_t value);

enum KsanAtomicOp { KSAN_ATOMIC_NONE, KSAN_ATOMIC_ADD, KSAN_ATOMIC_MAX, KSAN_ATOMIC_MIN };
KSAN_API void ksan_set_atomic_op(enum KsanAtomicOp op);
KSAN_API void ksan_set_atomic_type(enum KsanType type);

// Pipes are KsanPipe values.
KSAN_API void ksan_set_flag(uint32_t from, uint32_t to, int64_t id);
KSAN_API void ksan_wait_flag(uint32_t from, uint32_t to, int64_t id);
KSAN_API void ksan_barrier(uint32_t pipe);

KSAN_API void ksan_cross_core_set(uint32_t pipe, uint32_t mode, uint32_t id);
KSAN_API void ksan_cross_core_wait(uint32_t id);

// dav-3510 alone has waits on one pipe, flags between a cube core and one vector core, and mutexes.
KSAN_API void ksan_cross_core_wait_on(uint32_t pipe, uint32_t id);
KSAN_API void ksan_pair_set(uint32_t pipe, uint32_t id);
KSAN_API void ksan_pair_wait(uint32_t pipe, uint32_t id);
KSAN_API void ksan_mutex_lock(uint32_t pipe, uint64_t id, int is_blocking);
KSAN_API void ksan_mutex_unlock(uint32_t pipe, uint64_t id, int is_blocking);
KSAN_API int32_t ksan_mutex_id_allocate(void);
KSAN_API void ksan_mutex_id_release(uint32_t id);

// Synchronisation that libraries build on GM is modelled by its effect. Cores meet at a key, which
// is an address in the library's workspace, in numbered rounds.
KSAN_API void ksan_sync_workspace(uint64_t address, uint64_t size, int must_be_zero);
// The library overwrites these bytes of UB.
KSAN_API void ksan_sync_scratch(uint64_t address, uint64_t size);
// 0 at the launch's first call for a key, then 1, and so on. It orders nothing.
KSAN_API uint64_t ksan_sync_ticket(uint64_t key);
KSAN_API void ksan_sync_arrive(uint64_t key, uint64_t round);
// Arrives when the pipe has finished what it has been given, without holding the core back.
KSAN_API void ksan_sync_arrive_on(uint32_t pipe, uint64_t key, uint64_t round);
KSAN_API void ksan_sync_await(const char* api, uint64_t key, uint64_t round, uint32_t arrivals);

// Writes back and drops one line of the scalar unit's cache of GM, or all of them.
KSAN_API void ksan_flush_cache(uint64_t address, int entire);
// Scalar accesses to GM that go around that cache.
KSAN_API uint64_t ksan_uncached_load(uint64_t address, uint32_t size);
KSAN_API void ksan_uncached_store(uint64_t address, uint32_t size, uint64_t value);
