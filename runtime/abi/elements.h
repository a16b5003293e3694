// What ksan-cc makes of an API call that is one scalar access, such as GetValue.
#pragma once

#include "compiler.h"

// ksan_call_enter, ksan_scalar_load or ksan_scalar_store, and ksan_call_leave, in one call.
KSAN_API const void* ksan_element_load(uint32_t space, uint64_t address, uint64_t size,
                                       uint32_t alignment, const struct KsanCall* call,
                                       const void* const* operands);
KSAN_API void* ksan_element_store(uint32_t space, uint64_t address, uint64_t size,
                                  uint32_t alignment, const struct KsanCall* call,
                                  const void* const* operands);
