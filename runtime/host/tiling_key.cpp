#include "runtime/abi/tiling_key.h"

#include "runtime/core/core.h"

namespace {

thread_local uint64_t tiling_key = 0;

}  // namespace

void ksan_set_tiling_key(uint64_t key) { tiling_key = key; }

uint64_t ksan_tiling_key() {
  const ksan::runtime::Core* core = ksan::runtime::Core::Running();
  return core != nullptr ? core->tiling_key() : tiling_key;
}
