// The C interface to scalar accesses, and to the other calls that ksan-cc puts into kernels.
#include "runtime/abi/compiler.h"
#include "runtime/abi/core.h"
#include "runtime/core/core.h"

using ksan::runtime::Core;
using ksan::runtime::GlobalMemory;
using ksan::shadow::Mode;
using ksan::shadow::Space;

namespace {

std::byte* Access(uint32_t space, uint64_t address, uint64_t size, uint32_t alignment, Mode mode) {
  Core& core = Core::Current();
  const ksan::shadow::Range bytes{address, address + size};
  if (space == KSAN_GM && !GlobalMemory::Holds(address) &&
      (address - ksan_stack_window_begin < KSAN_STACK_WINDOW_SIZE ||
       core.machine().IsDeviceGlobal(bytes))) {
    return reinterpret_cast<std::byte*>(address);
  }
  return core.AccessScalar(static_cast<Space>(space), bytes, std::max(alignment, 1U), mode,
                           space == KSAN_GM);
}

}  // namespace

const void* ksan_scalar_load(uint32_t space, uint64_t address, uint64_t size, uint32_t alignment) {
  return Access(space, address, size, alignment, Mode::kRead);
}

void* ksan_scalar_store(uint32_t space, uint64_t address, uint64_t size, uint32_t alignment) {
  return Access(space, address, size, alignment, Mode::kWrite);
}

uint64_t ksan_uncached_load(uint64_t address, uint32_t size) {
  uint64_t value = 0;
  std::memcpy(
      &value,
      Core::Current().AccessScalar(Space::kGm, {address, address + size}, size, Mode::kRead, false),
      size);
  return value;
}

void ksan_uncached_store(uint64_t address, uint32_t size, uint64_t value) {
  std::memcpy(Core::Current().AccessScalar(Space::kGm, {address, address + size}, size,
                                           Mode::kWrite, false),
              &value, size);
}

void ksan_flush_cache(uint64_t address, int entire) {
  Core::Current().FlushCache(address, entire != 0);
}

void* ksan_block_local(const void* variable, size_t size) {
  return Core::Current().BlockLocal(variable, size);
}

void ksan_call_enter(const KsanCall* call, const void* const* operands) {
  Core::Current().scope().Enter(call, operands);
}

void ksan_call_leave() { Core::Current().scope().Leave(); }
