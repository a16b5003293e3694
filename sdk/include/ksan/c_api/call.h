// How a call of the C API is made from an intrinsic. These calls take no tensors, so automatic
// synchronisation inserts nothing around them.
#pragma once

#include "ksan/intrinsics.h"

using AscendC::int4b_t;  // NOLINT(misc-unused-using-decls)

#define ASC_IS_AIV ASCEND_IS_AIV
#define ASC_IS_AIC ASCEND_IS_AIC
#define ASC_IS_NOT_AIV ASCEND_IS_NOT_AIV
#define ASC_IS_NOT_AIC ASCEND_IS_NOT_AIC

// NOLINTBEGIN(bugprone-macro-parentheses): `parameters` is a list in parentheses.

// Defines a call that acts on one kind of core, AIV or AIC. Its parameters may use the types T, U.
#define KSAN_C_CALL(core, name, parameters, ...)  \
  template <typename T = void, typename U = void> \
  __aicore__ inline void name parameters {        \
    if ASCEND_IS_                                 \
      ##core { __VA_ARGS__; }                     \
  }

// Also defines its twin, which waits for every pipe.
#define KSAN_C_CALL_AND_SYNC(core, name, parameters, ...) \
  KSAN_C_CALL(core, name, parameters, __VA_ARGS__)        \
  template <typename T = void, typename U = void>         \
  __aicore__ inline void name##_sync parameters {         \
    if ASCEND_IS_                                         \
      ##core { __VA_ARGS__; }                             \
    pipe_barrier(PIPE_ALL);                               \
  }

// NOLINTEND(bugprone-macro-parentheses)

// The form of a vector call that takes a count. It leaves that count in the mask register.
#define KSAN_C_COUNTED(name, parameters, ...)                                              \
  KSAN_C_CALL_AND_SYNC(AIV, name, parameters, set_mask_count(); set_vector_mask(0, count); \
                       __VA_ARGS__; set_mask_norm())

namespace ksan {

// The whole blocks of `size` bytes that a copy moves.
__aicore__ inline uint16_t BlocksOfCopy(uint32_t size) {
  CheckRange("size", size, 0, int64_t{UINT16_MAX} * kCopyBlock);
  if (size % kCopyBlock != 0) {
    ksan_rounded_down("size", size, size - size % kCopyBlock);
  }
  return size / kCopyBlock;
}

}  // namespace ksan
