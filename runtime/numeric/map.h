// Turns a function of one lane into a vectorised loop.
#pragma once

#include <type_traits>

#include "runtime/numeric/host_simd.h"
#include "runtime/numeric/loop.h"
#include "runtime/numeric/types.h"

// The loop pragma below only waives the test for aliasing. A loop may well stay scalar.
#pragma clang diagnostic ignored "-Wpass-failed"

namespace ksan::runtime {

// `kFunction` takes (a), (a, b) or (a, b, old result). b is the run's scalar if `Scalar` is given.
template <typename T, auto kFunction, typename Scalar>
[[gnu::always_inline]] inline void MapLoop(const Run& shared) {
  using Function = decltype(kFunction);
  // Unoptimised, clang emits a lambda argument under a name that other files' lambdas share.
  static constexpr Function kCall = kFunction;
  const Run run = shared;  // So that no store can seem to change it.
  const auto second = [&](size_t i) {
    if constexpr (std::is_void_v<Scalar>) {
      return Load<T>(run.second, i);
    } else {
      return Load<Scalar>(reinterpret_cast<const std::byte*>(&run.scalar));
    }
  };
  const auto result = [&](size_t i) {
    const T first = Load<T>(run.first, i);
    if constexpr (std::is_invocable_v<Function, T>) {
      return kCall(first);
    } else if constexpr (std::is_invocable_v<Function, T, decltype(second(i))>) {
      return kCall(first, second(i));
    } else {
      return kCall(first, second(i), Load<T>(run.old, i));
    }
  };
#pragma clang loop vectorize(assume_safety)
  for (size_t i = 0; i < run.count; ++i) {
    Store(run.to + i * sizeof(result(i)), result(i));
  }
}

template <typename T, auto kFunction, typename Scalar = void>
Loop Map() {
  return Fastest<MapLoop<T, kFunction, Scalar>>();
}

}  // namespace ksan::runtime
