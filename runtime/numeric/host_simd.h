// The one place that knows the host's vector instructions.
#pragma once

#include "runtime/numeric/loop.h"

namespace ksan::runtime {

#ifdef __x86_64__
#define KSAN_HOST_SIMD gnu::target("avx2,fma,f16c")
extern const bool kHostHasSimd;
#else
#define KSAN_HOST_SIMD
inline constexpr bool kHostHasSimd = false;  // Nothing beyond what the baseline has.
#endif

template <Loop kLoop>
[[KSAN_HOST_SIMD, gnu::flatten]] void WithSimd(const Run& run) {
  kLoop(run);
}

// `kLoop`, compiled for the best instructions that this host has.
template <Loop kLoop>
Loop Fastest() {
  return kHostHasSimd ? WithSimd<kLoop> : kLoop;
}

// Between half and float, to nearest even. Null if the host has no instructions for that.
Loop HostHalfToFloat();
Loop HostFloatToHalf();

}  // namespace ksan::runtime
