// The mode in which copies to GM combine with what is there.
#pragma once

#include "ksan/intrinsics/control.h"

namespace AscendC {

template <typename T>
__aicore__ inline void SetAtomicType() {
  static_assert(ksan::kIsOneOf<T, int8_t, int16_t, int32_t, half, bfloat16_t, float>,
                "atomic copies take int8_t, int16_t, int32_t, half, bfloat16_t or float");
  ksan_set_atomic_type(ksan::TypeOf<T>());
}

template <typename T>
__aicore__ inline void SetAtomicAdd() {
  SetAtomicType<T>();
  set_atomic_add();
}

template <typename T>
__aicore__ inline void SetAtomicMax() {
  SetAtomicType<T>();
  set_atomic_max();
}

template <typename T>
__aicore__ inline void SetAtomicMin() {
  SetAtomicType<T>();
  set_atomic_min();
}

__aicore__ inline void SetAtomicNone() { set_atomic_none(); }
__aicore__ inline void DisableDmaAtomic() { set_atomic_none(); }

}  // namespace AscendC
