// Comes before the source of an operator's kernel, which is compiled once for each combination of
// types and each tiling key. The user's kernel becomes a function that kernel_entry.h calls.
#pragma once

#include "ksan/operator/kernel_tiling.h"

// Inline, so that the variants link together. It stays a kernel, which host code in the same file
// may launch; but only the entry's type counts.
#undef __global__
#ifdef KSAN_KERNEL_TYPE
#define __global__ __attribute__((annotate("ksan.kernel"))) __vector__ inline
#else
#define __global__ __attribute__((annotate("ksan.kernel"))) inline
#endif

// The vendor's headers define the macros that a scan must find.
#if defined(KSAN_OPERATOR_SCAN) && defined(KSAN_VENDOR_ASCENDC)
#include "kernel_operator.h"
#undef TILING_KEY_IS
#undef TILING_KEY_LIST
#undef REGISTER_TILING_DEFAULT
#undef REGISTER_TILING_FOR_TILINGKEY
#undef REGISTER_NONE_TILING
#endif

// The entry carries the kernel type that holds for its key.
#undef KERNEL_TASK_TYPE
#ifdef KSAN_OPERATOR_SCAN
#undef __vector__
#undef __cube__
#undef __mix__
#else
#define KERNEL_TASK_TYPE(key, type) static_assert(true)
#endif

#ifdef KSAN_KERNEL_TYPE
#undef KERNEL_TASK_TYPE_DEFAULT
#define KERNEL_TASK_TYPE_DEFAULT(type) static_assert(true)
#endif
