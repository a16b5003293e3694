// What the sides of a benchmark share, so that they do and time the same work.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdio>
#include <cstdlib>

namespace bench {

inline size_t Argument(int argc, char** argv, int index) {
  if (index >= argc) {
    std::fprintf(stderr, "argument %d is missing\n", index);
    std::exit(2);
  }
  return std::strtoull(argv[index], nullptr, 10);
}

inline float X(size_t i) { return static_cast<float>(i % 97); }
inline float Y(size_t i) { return static_cast<float>(i % 31); }

// Prints the seconds that `work` takes, for run.py to read.
template <typename Work>
void Time(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  std::printf("seconds %.9f\n", taken.count());
}

// Returns main's exit status.
template <typename Want>
int Verify(const float* values, size_t count, Want want) {
  for (size_t i = 0; i < count; ++i) {
    if (values[i] != want(i)) {
      std::fprintf(stderr, "value %zu is wrong\n", i);
      return 1;
    }
  }
  return 0;
}

}  // namespace bench
