#include "runtime/numeric/host_simd.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "runtime/numeric/types.h"

namespace ksan::runtime {
namespace {

constexpr std::array kNames{"portable", "avx2", "avx512"};

HostSimd BestOfHost() {
#ifdef __x86_64__
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
      __builtin_cpu_supports("f16c") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")) {
    const bool has_avx512 =
        __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
    return has_avx512 ? HostSimd::kAvx512 : HostSimd::kAvx2;
  }
#endif
  return HostSimd::kPortable;
}

HostSimd MostAllowed() {
  const char* wanted = std::getenv("KSAN_SIMD");
  if (wanted == nullptr || *wanted == '\0') {
    return HostSimd::kAvx512;
  }
  const auto* found = std::ranges::find(kNames, std::string_view(wanted));
  if (found == kNames.end()) {
    std::fprintf(stderr, "[ksan] KSAN_SIMD=%s has no effect: it takes portable, avx2 or avx512\n",
                 wanted);
    return HostSimd::kAvx512;
  }
  return static_cast<HostSimd>(found - kNames.begin());
}

template <typename To, typename From>
[[gnu::always_inline]] inline void Convert(const Run& run) {
  std::byte* __restrict to = run.to;
  const std::byte* __restrict from = run.first;
  for (size_t i = 0, count = run.count; i < count; ++i) {
    Store(to + i * sizeof(To), static_cast<To>(Load<From>(from, i)));
  }
}

template <typename To, typename From>
Loop HostConversion() {
#ifndef __aarch64__
  if (kHostSimd == HostSimd::kPortable) {
    return nullptr;
  }
#endif
  return Fastest<Convert<To, From>>();
}

}  // namespace

const HostSimd kHostSimd = std::min(BestOfHost(), MostAllowed());

const char* Name(HostSimd simd) { return kNames[static_cast<size_t>(simd)]; }

Loop HostHalfToFloat() { return HostConversion<float, _Float16>(); }
Loop HostFloatToHalf() { return HostConversion<_Float16, float>(); }

}  // namespace ksan::runtime
