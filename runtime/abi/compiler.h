// The calls that ksan-cc generates, and the tables that it passes to them.
#pragma once

#include "common.h"

// Device addresses lie in one window, which no host memory shares; so do the cores' stacks.
// Generated code tests a pointer against them inline before it calls the runtime.
#define KSAN_GM_WINDOW_BEGIN 0x120000000000ULL
#define KSAN_GM_WINDOW_SIZE 0x200000000000ULL
#define KSAN_STACK_WINDOW_SIZE 0x40000000ULL
KSAN_API uintptr_t ksan_stack_window_begin;

enum KsanBuildFlag {
  KSAN_BUILD_SANITIZED = 1,
  KSAN_BUILD_AUTO_SYNC = 2,
  KSAN_BUILD_CUBE_ENTRY = 4  // Without this, a KsanKernel may end before `cube_entry`.
};

struct KsanKernel {
  uint32_t abi_version;
  uint32_t build_flags;
  uint32_t arch;  // As in __NPU_ARCH__.
  // Cores per block: 0:1 for __vector__, 1:0 for __cube__, or the arguments of __mix__.
  uint8_t cube_cores;
  uint8_t vector_cores;
  uint8_t is_mixed;
  const char* symbol;
  // Runs one vector core's share. `arguments` is that core's own copy, aligned to 64 bytes.
  void (*vector_entry)(void* arguments);
  // Likewise for a cube core. Either may be null if the kernel has no such cores.
  void (*cube_entry)(void* arguments);
};

// A file's constructor says so if it was built for another architecture than dav-2201.
KSAN_API void ksan_built_for(uint32_t arch);

// A null stream is the current device's default stream.
KSAN_API void ksan_launch(const struct KsanKernel* kernel, uint64_t blocks, void* stream,
                          const void* arguments, size_t size);

// `kernel<<<blocks, 0, stream>>>(...)` configures, evaluates its arguments, which may launch other
// kernels, and calls the kernel's stub, which launches with the thread's newest configuration.
KSAN_API void ksan_configure_launch(uint64_t blocks, void* stream);
KSAN_API void ksan_launch_configured(const struct KsanKernel* kernel, const void* arguments,
                                     size_t size);

// The variables and constants of device code, which tell it from host memory. A file's
// constructor registers its table, and its destructor withdraws it.
struct KsanDeviceGlobal {
  const void* address;
  size_t size;
};
KSAN_API void ksan_register_globals(const struct KsanDeviceGlobal* globals, size_t count);
KSAN_API void ksan_unregister_globals(const struct KsanDeviceGlobal* globals, size_t count);

// The running block's zero-initialised copy of a block-local variable.
KSAN_API void* ksan_block_local(const void* variable, size_t size);

// Check a scalar access and return the host address at which to make it. KSAN_GM stands for
// every pointer without an address space. `alignment` is that of the accessed type.
KSAN_API const void* ksan_scalar_load(uint32_t space, uint64_t address, uint64_t size,
                                      uint32_t alignment);
KSAN_API void* ksan_scalar_store(uint32_t space, uint64_t address, uint64_t size,
                                 uint32_t alignment);

// The first member of every LocalTensor.
struct KsanLocalTensor {
  uint32_t address;
  uint32_t length;
  uint32_t buffer;  // From ksan_buffer_create, or 0 if unknown.
  uint32_t space;
};

// The first member of every GlobalTensor.
struct KsanGlobalTensor {
  uint64_t address;
  uint64_t origin;  // What SetGlobalBuffer was given; indexing keeps it.
  uint32_t is_bound;
};

#define KSAN_MAX_CALL_OPERANDS 12

struct KsanCall {
  const char* name;
  uint32_t build_flags;
  uint32_t operand_count;
  uint32_t global_operands;  // Bit i: operand i is a KsanGlobalTensor, not a KsanLocalTensor.
};

// Bracket an API call that takes tensors, listed in the order of its parameters. Calls nest; the
// outermost one names the API. The tensors and the array stay in place until the call is left.
KSAN_API void ksan_call_enter(const struct KsanCall* call, const void* const* operands);
KSAN_API void ksan_call_leave(void);

// `given` became `received` on its way into `parameter`. Both are extended to 64 bits.
KSAN_API void ksan_truncated(const char* parameter, int64_t given, int64_t received);
