// Comes after the source of an operator's kernel. It stands in a bundled header so that reports
// leave its frame out.
#pragma once

extern "C" __attribute__((annotate("ksan.kernel"), used)) KSAN_KERNEL_CORES __aicore__ void
KSAN_ENTRY(KSAN_TENSOR_PARAMETERS
           __attribute__((annotate("ksan.workspace"))) GM_ADDR ksan_workspace,
           GM_ADDR ksan_tiling) {
#ifdef KSAN_KERNEL_TYPE
  ksan_declare_kernel_type(KSAN_KERNEL_TYPE);
#endif
  KSAN_KERNEL(KSAN_TENSOR_ARGUMENTS ksan_workspace, ksan_tiling);
}
