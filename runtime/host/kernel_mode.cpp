#include "runtime/abi/kernel_mode.h"

#include <list>
#include <mutex>

#include "runtime/abi/cpu_debug.h"
#include "runtime/abi/host.h"

namespace {

thread_local KsanKernelMode current_mode = KSAN_OWN_CORES;

// A launch may outlast the call that made it, so its descriptor is kept.
const KsanKernel* Keep(const KsanKernel& kernel) {
  static std::mutex mutex;
  static auto& kept = *new std::list<KsanKernel>();
  const std::scoped_lock lock(mutex);
  return &kept.emplace_back(kernel);
}

}  // namespace

void ksan_set_kernel_mode(KsanKernelMode mode) { current_mode = mode; }

void ksan_launch_in_mode(const KsanKernel* kernel, const void* arguments, size_t size) {
  const bool on_cube = current_mode == KSAN_CUBE_CORES_ONLY;
  if (current_mode != KSAN_OWN_CORES &&
      (on_cube ? kernel->cube_cores : kernel->vector_cores) == 0) {
    ksan_host_unsupported(on_cube ? "KernelMode::AIC_MODE on a kernel that has no cube cores"
                                  : "KernelMode::AIV_MODE on a kernel that has no vector cores");
  } else if (current_mode != KSAN_OWN_CORES && kernel->cube_cores != 0 &&
             kernel->vector_cores != 0) {
    KsanKernel part = *kernel;
    part.cube_cores = on_cube ? 1 : 0;
    part.vector_cores = on_cube ? 0 : 1;
    kernel = Keep(part);
  }
  ksan_launch_called(kernel, arguments, size);
}
