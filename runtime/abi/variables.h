// Variables in a core's own memories.
#pragma once

#include "common.h"

// The address of the variable that `key` stands for. A block places its variables one after
// another from address 0, as it first asks for them, and each becomes a buffer.
KSAN_API uint64_t ksan_place_variable(const void* key, uint32_t space, uint64_t size);
