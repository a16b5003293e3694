// The one place that knows the host's vector instructions. A loop is written once and compiled for
// each kind of host, so all do the same arithmetic in the same order.
#pragma once

#include <cstdint>

#include "runtime/numeric/loop.h"

namespace ksan::runtime {

enum class HostSimd : uint8_t { kPortable, kAvx2, kAvx512 };

// The best that this host has, or less if KSAN_SIMD says so.
extern const HostSimd kHostSimd;

const char* Name(HostSimd simd);

#ifdef __x86_64__
template <auto kFunction, typename Result, typename... Arguments>
[[gnu::target("avx2,fma,f16c,bmi,bmi2,popcnt"), gnu::flatten]] Result WithAvx2(
    Arguments... arguments) {
  return kFunction(arguments...);
}

template <auto kFunction, typename Result, typename... Arguments>
[[gnu::target("avx512f,avx512bw,avx512dq,avx512vl,fma,f16c,bmi,bmi2,popcnt"), gnu::flatten]] Result
WithAvx512(Arguments... arguments) {
  return kFunction(arguments...);
}
#endif

// `kFunction`, compiled for kHostSimd. It must be inlined, and so must the loops that it calls.
// `kForAvx512` may cut the same work up to suit that host's registers.
template <auto kFunction, auto kForAvx512 = kFunction>
auto Fastest() {
  return []<typename Result, typename... Arguments>(Result (*portable)(Arguments...)) {
#ifdef __x86_64__
    if (kHostSimd == HostSimd::kAvx512) {
      return &WithAvx512<kForAvx512, Result, Arguments...>;
    }
    if (kHostSimd == HostSimd::kAvx2) {
      return &WithAvx2<kFunction, Result, Arguments...>;
    }
#endif
    return portable;
  }(kFunction);
}

// Between half and float, to nearest even. Null if the host has no instructions for that.
Loop HostHalfToFloat();
Loop HostFloatToHalf();

}  // namespace ksan::runtime
