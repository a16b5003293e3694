// Assertions and traps. Each macro is on or off as in the vendor's build for the device.
#pragma once

#include <assert.h>

#include "ksan/abi/diagnostics.h"
#include "ksan/intrinsics/status.h"
#include "utils/debug/asc_printf.h"

namespace ksan {

template <typename... Arguments>
[[noreturn]] __forceinline__ void FailAssertion(const char* condition, const char* file,
                                                uint32_t line, const char* format = "",
                                                Arguments... arguments) {
#if KSAN_DEVICE_PASS
  const KsanPrintArgument list[] = {PrintArgument(arguments)..., {}};
  ksan_fail_assertion(condition, file, line, format, list, sizeof...(arguments));
#else
  int (*const c_fprintf)(FILE*, const char*, ...) = ::fprintf;
  c_fprintf(stderr, "%s:%u: Assertion `%s' failed. ", file, line, condition);
  c_fprintf(stderr, format, arguments...);
  c_fprintf(stderr, "\n");
  __builtin_abort();
#endif
}

}  // namespace ksan

namespace AscendC {
__aicore__ inline void Trap() { trap(); }
}  // namespace AscendC

#define KSAN_ASSERT(text, condition, ...) \
  (static_cast<bool>(condition) ? void(0) \
                                : ::ksan::FailAssertion(text, __FILE__, __LINE__, ##__VA_ARGS__))

#define ASSERT_MSG(condition, ...) KSAN_ASSERT(#condition, condition, ##__VA_ARGS__)

// Unlike C's, this assert takes a message.
#undef assert
#if defined(NDEBUG) || (KSAN_DEVICE_PASS && !KSAN_DUMP_ON)
#define assert(...) (void(0))
#define ascendc_assert(...) (void(0))
#else
#define assert(condition, ...) KSAN_ASSERT(#condition, condition, ##__VA_ARGS__)
#define ascendc_assert(condition, ...) KSAN_ASSERT(#condition, condition, ##__VA_ARGS__)
#endif

// These belong to the vendor's CPU debugger. On the device their arguments are not even compiled.
#ifndef ASSERT
#define ASSERT(...)
#endif
#define KERNEL_LOG(level, ...)
#if KSAN_DEVICE_PASS
#define ASCENDC_ASSERT(...)
#elif !defined(ASCENDC_ASSERT)
#define ASCENDC_ASSERT(condition, ...)                       \
  do {                                                       \
    if (!(condition)) {                                      \
      __VA_ARGS__;                                           \
      ::ksan::FailAssertion(#condition, __FILE__, __LINE__); \
    }                                                        \
  } while (false)
#endif
