#include "runtime/abi/tiling_key.h"

namespace {

// A launch runs to its end on the thread that submits it.
thread_local uint64_t tiling_key = 0;

}  // namespace

void ksan_set_tiling_key(uint64_t key) { tiling_key = key; }

uint64_t ksan_tiling_key() { return tiling_key; }
