#include "runtime/numeric/host_simd.h"

#include "runtime/numeric/types.h"

namespace ksan::runtime {

#ifdef __x86_64__
const bool kHostHasSimd = [] {
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
         __builtin_cpu_supports("f16c");
}();

namespace {

template <typename To, typename From>
[[KSAN_HOST_SIMD]] void Convert(const Run& run) {
  std::byte* __restrict to = run.to;
  const std::byte* __restrict from = run.first;
  for (size_t i = 0, count = run.count; i < count; ++i) {
    Store(to + i * sizeof(To), static_cast<To>(Load<From>(from, i)));
  }
}

}  // namespace

Loop HostHalfToFloat() { return kHostHasSimd ? Convert<float, _Float16> : nullptr; }
Loop HostFloatToHalf() { return kHostHasSimd ? Convert<_Float16, float> : nullptr; }
#else
Loop HostHalfToFloat() { return nullptr; }
Loop HostFloatToHalf() { return nullptr; }
#endif

}  // namespace ksan::runtime
