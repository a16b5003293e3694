// Comes before each mutated source. One build holds all of a program's mutants.
#pragma once

#include <cstdint>
#include <type_traits>

// The number of the one that is to run, or 0. The prefix lets device code call it.
extern "C" int ksan_mutant();

// Mutant `number` gives the value times `factor` / 2, plus `step`.
template <typename T>
[[gnu::always_inline]] inline T Mutated(T value, int number, int factor, int step) {
  if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
    return ksan_mutant() == number ? static_cast<T>(int64_t(value) * factor / 2 + step) : value;
  } else {
    return value;
  }
}
