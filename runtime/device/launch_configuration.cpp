// Carries what stands between <<< and >>> to the kernel's stub, which may be in another library.
#include <cstdio>
#include <cstdlib>

#include "runtime/abi/compiler.h"

namespace {

struct Configuration {
  uint64_t blocks;
  void* stream;
};

// A stack, as an argument may launch a kernel too. It has no destructor, because static objects
// can launch from theirs.
constexpr size_t kDeepestNesting = 64;
thread_local Configuration pending[kDeepestNesting];
thread_local size_t pending_count = 0;

}  // namespace

void ksan_configure_launch(uint64_t blocks, void* stream) {
  pending[pending_count++ % kDeepestNesting] = {blocks, stream};
}

void ksan_launch_configured(const KsanKernel* kernel, const void* arguments, size_t size) {
  if (pending_count == 0) {
    std::fprintf(stderr, "[ksan] kernel %s was called without <<<...>>>\n", kernel->symbol);
    std::abort();
  }
  const Configuration configuration = pending[--pending_count % kDeepestNesting];
  ksan_launch(kernel, configuration.blocks, configuration.stream, arguments, size);
}
