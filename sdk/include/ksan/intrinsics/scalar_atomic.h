// The scalar unit's atomic store. It has its own mode, apart from that of copies.
#pragma once

#include "ksan/abi/copy.h"
#include "ksan/intrinsics/elementwise_call.h"

enum atomic_type_t : uint32_t {
  ATOMIC_NONE,
  ATOMIC_F32,
  ATOMIC_F16,
  ATOMIC_S16,
  ATOMIC_S32,
  ATOMIC_S8,
  ATOMIC_BF16
};
enum atomic_op_t : uint32_t { ATOMIC_SUM };

// `config` has the type in bits 0 to 2, and the operation in bits 3 and 4.
__aicore__ inline void set_st_atomic_cfg(uint64_t config) { ksan_set_store_atomic_mode(config); }
__aicore__ inline void set_st_atomic_cfg(atomic_type_t type, atomic_op_t op) {
  set_st_atomic_cfg(type | op << 3);
}
__aicore__ inline int64_t get_st_atomic_cfg() { return ksan_get_store_atomic_mode(); }

template <typename T>
__aicore__ inline void st_atomic(ksan::Scalar<T> value, __gm__ T* address) {
  ksan_store_atomically(ksan::Address(address), sizeof(T), ksan::BitsOf(value));
}
