// ICPU_RUN_KF in each of its forms, and the memory that it shares with the host.
// clang-format off
// RUN: %cc --cpu-debug %s -o %t && %clean %t | FileCheck %s --check-prefix=RIGHT
// RUN: %exits 66 ksan -- %t freed | FileCheck %s --check-prefix=FREED
// RUN: %exits 66 ksan -- %t plain_memory | FileCheck %s --check-prefix=PLAIN
// RUN: %exits 66 ksan -- %t deadlock | FileCheck %s --check-prefix=DEADLOCK
// RUN: %exits 1 %t deadlock | grep 'did not run to its end'
// RUN: %exits 3 ksan -- %t cube | grep 'UNSUPPORTED: KernelMode::AIC_MODE on a kernel that has no cube'
// RUN: %exits 3 ksan -- %t no_kernel | grep 'UNSUPPORTED: ICPU_RUN_KF of a function that is not'
// RUN: not %cc -fsyntax-only %s 2>&1 | grep 'compile this file with ksan-cc --cpu-debug'
// clang-format on
#include "host.h"
#include "kernel_operator.h"
#include "tikicpulib.h"

#if !defined(ASCENDC_CPU_DEBUG) || !defined(__CCE_KT_TEST__) || __CCE_AICORE__ != 220
#error "both passes need the macros of the vendor's CPU build"
#endif

// Tiling headers written for the CPU build do this.
#define __aicore__

constexpr int kStride = 16;

// The table holds a pointer, as a tensor list does.
template <int kFactor, int kAddend>
__global__ __aicore__ void fill(GM_ADDR table) {
  const uint64_t out = *(__ubuf__ uint64_t*)table;
  reinterpret_cast<__gm__ int64_t*>(out)[block_idx * kStride] += kFactor * TILING_KEY_VAR + kAddend;
}

__global__ __aicore__ void stuck() { wait_flag(PIPE_V, PIPE_S, EVENT_ID0); }

int main(int argc, char** argv) try {
  const auto is = [&](const char* name) { return test::Scenario(argc, argv, name); };
  auto* out = static_cast<int64_t*>(AscendC::GmAlloc(2 * kStride * sizeof(int64_t)));
  auto* table = static_cast<uint8_t*>(AscendC::GmAlloc(sizeof out));
  std::memcpy(table, static_cast<void*>(&out), sizeof out);
  if (is("cube")) {
    AscendC::SetKernelMode(KernelMode::AIC_MODE);
  }

  ICPU_SET_TILING_KEY(3);
  ICPU_RUN_KF((fill<1, 0>), 2, table);
  auto* pointer = fill<10, 0>;
  ICPU_RUN_KF(pointer, 1, table);
  const auto wrapper = [](GM_ADDR given) { fill<0, 100>(given); };
  ICPU_RUN_KF(wrapper, 2, table);
  // RIGHT: 133 103
  std::printf("%ld %ld\n", out[0], out[kStride]);

  AscendC::GmFree(out);
  if (is("freed")) {
    // FREED: illegal read of size 8
    // FREED: freed
    // FREED: illegal free
    ICPU_RUN_KF(pointer, 1, table);
    AscendC::GmFree(out);
  } else if (is("plain_memory")) {
    // PLAIN: host memory accessed by a kernel
    static int64_t plain = 0;
    *reinterpret_cast<int64_t**>(table) = &plain;
    ICPU_RUN_KF(pointer, 1, table);
  } else if (is("deadlock")) {
    // DEADLOCK: kernel locked up
    // DEADLOCK: the kernel did not run to its end
    ICPU_RUN_KF(stuck, 1);
  } else if (is("no_kernel")) {
    ICPU_RUN_KF([] {}, 1);
  }
  AscendC::GmFree(table);
} catch (const std::runtime_error& error) {
  std::puts(error.what());
  return 1;
}
