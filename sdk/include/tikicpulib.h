// The vendor's interface for unit tests that run kernels on the CPU.
#pragma once

#ifndef KSAN_CPU_DEBUG
#error \
    "compile this file with ksan-cc --cpu-debug, or link its CMake target with tikicpulib::<chip>"
#endif

// kernel_operator.h stays out: tests include the host's tiling headers, whose names clash with it.
// Tests count on the vendor's header for these.
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

#include "ksan/abi/cpu_debug.h"
#include "ksan/abi/host.h"
#include "ksan/abi/kernel_mode.h"

enum class KernelMode { MIX_MODE = 0, AIC_MODE, AIV_MODE };

namespace ksan::cpu_debug {

// Until a test asks for one type of core, each kernel runs on its own cores, as on the chip.
[[gnu::visibility("default")]] inline KernelMode kernel_mode = KernelMode::MIX_MODE;

// ICPU_RUN_KF has no result, and a test that compares nothing must not pass.
[[noreturn]] inline void Fail(const char* reason) {
  const std::string message = std::string("ICPU_RUN_KF: ") + reason;
#ifdef __cpp_exceptions
  throw std::runtime_error(message);
#else
  std::fprintf(stderr, "%s\n", message.c_str());
  std::abort();
#endif
}

[[noreturn]] inline void Refuse(const char* what) {
  ksan_host_unsupported(what);
  Fail((std::string("ksan does not model ") + what).c_str());
}

class Run {
 public:
  explicit Run(uint64_t blocks) {
    ksan_set_kernel_mode(kernel_mode == KernelMode::MIX_MODE   ? KSAN_OWN_CORES
                         : kernel_mode == KernelMode::AIC_MODE ? KSAN_CUBE_CORES_ONLY
                                                               : KSAN_VECTOR_CORES_ONLY);
    ksan_direct_calls_begin(blocks);
  }
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;
  ~Run() {
    ksan_direct_calls_end();
    ksan_set_kernel_mode(KSAN_OWN_CORES);
  }

  void Finish() const {
    if (ksan_direct_calls_end() == 0) {
      Refuse("ICPU_RUN_KF of a function that is not __global__ and calls no such function");
    }
    if (ksan_stream_synchronize(nullptr) != KSAN_OK) {
      Fail("the kernel did not run to its end");
    }
  }
};

}  // namespace ksan::cpu_debug

namespace AscendC {

using ::KernelMode;  // NOLINT(misc-unused-using-decls)

inline void* GmAlloc(size_t size) { return ksan_shared_allocate(size); }
inline void GmFree(void* ptr) { ksan_shared_free(ptr); }
inline void SetKernelMode(KernelMode mode) { ksan::cpu_debug::kernel_mode = mode; }

}  // namespace AscendC

#define ICPU_SET_TILING_KEY(tilingKey) ksan_set_tiling_key(tilingKey)

#define ICPU_RUN_KF(func, numBlocks, ...)           \
  do {                                              \
    const ksan::cpu_debug::Run ksan_run(numBlocks); \
    (func)(__VA_ARGS__);                            \
    ksan_run.Finish();                              \
  } while (false)
