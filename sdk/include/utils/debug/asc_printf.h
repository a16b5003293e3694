// printf in kernels. The device formats each argument by its type, so %d prints 64-bit integers
// and %f prints half. C's printf cannot, so it is overloaded here; on the host the overloads call
// it.
#pragma once

#include <stdio.h>

#include <type_traits>

#include "ksan/abi/print.h"

#if defined(__DAV_VEC__) || defined(__DAV_CUBE__)
#define KSAN_DEVICE_PASS 1
#else
#define KSAN_DEVICE_PASS 0
#endif

#if defined(ASCENDC_DUMP) && ASCENDC_DUMP == 0
#define KSAN_DUMP_ON 0
#else
#define KSAN_DUMP_ON 1
#endif

namespace ksan {

// Accepts every type, since the device pass also parses the host's calls.
template <typename T>
__forceinline__ KsanPrintArgument PrintArgument([[maybe_unused]] T value) {
  if constexpr (std::is_pointer_v<T>) {
    return {KSAN_PRINT_POINTER, reinterpret_cast<uint64_t>(value), 0};
  } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
    return {KSAN_PRINT_INTEGER, static_cast<uint64_t>(value), 0};
  } else if constexpr (std::is_convertible_v<T, double>) {
    return {KSAN_PRINT_REAL, 0, static_cast<double>(value)};
  } else {
    return {KSAN_PRINT_POINTER, 0, 0};
  }
}

// Functions that depend on ASCENDC_DUMP are static, as each source file has its own setting.
template <typename... Arguments>
static __forceinline__ int Print([[maybe_unused]] const char* format,
                                 [[maybe_unused]] Arguments... arguments) {
#if !KSAN_DEVICE_PASS
  int (*const c_printf)(const char*, ...) = ::printf;
  return c_printf(format, arguments...);
#elif KSAN_DUMP_ON
  const KsanPrintArgument list[] = {PrintArgument(arguments)..., {}};
  return ksan_print(format, list, sizeof...(arguments));
#else
  return 0;
#endif
}

}  // namespace ksan

template <typename First, typename... Rest>
static __forceinline__ int printf(const char* format, First first, Rest... rest) {
  return ksan::Print(format, first, rest...);
}

// The attribute breaks the tie with C's printf.
[[maybe_unused]] static __forceinline__ int printf(const char* format)
    __attribute__((enable_if(true, ""))) {
  return ksan::Print(format);
}

namespace AscendC {

using ::printf;

template <typename... Arguments>
static __forceinline__ void PRINTF(__gm__ const char* format, Arguments... arguments) {
  ksan::Print(format, arguments...);
}

}  // namespace AscendC
