// Comes after the source of an operator's kernel. It stands in a bundled header so that reports
// leave its frame out.
#pragma once

#include "ksan/abi/buffers.h"

extern "C" __attribute__((annotate("ksan.kernel"), used)) KSAN_KERNEL_CORES __aicore__ void
KSAN_ENTRY(KSAN_TENSOR_PARAMETERS GM_ADDR ksan_workspace, GM_ADDR ksan_tiling) {
#ifdef KSAN_KERNEL_TYPE
  ksan_declare_kernel_type(KSAN_KERNEL_TYPE);
#endif
  // The kernel is given the user's part of the workspace, which follows the system's 16 MiB.
  ksan_set_block_pointer(KSAN_SYSTEM_WORKSPACE, ksan_workspace);
  KSAN_KERNEL(KSAN_TENSOR_ARGUMENTS ksan_workspace + (16 << 20), ksan_tiling);
}
