// What the sides of a benchmark share, so that they do and time the same work.
// Every program takes the least number of seconds to run for, and then its sizes.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace bench {

constexpr size_t kTile = 4096;  // Floats, where a workload does not say otherwise.

class Arguments {
 public:
  Arguments(int argc, char** argv) : argc_(argc), argv_(argv) {}

  double seconds() const { return Number(1); }
  size_t size(int index) const { return static_cast<size_t>(Number(2 + index)); }

 private:
  double Number(int index) const {
    if (index >= argc_) {
      std::fprintf(stderr, "argument %d is missing\n", index);
      std::exit(2);
    }
    return std::strtod(argv_[index], nullptr);
  }

  int argc_;
  char** argv_;
};

inline float X(size_t i) { return static_cast<float>(static_cast<unsigned>(i) % 97); }
inline float Y(size_t i) { return static_cast<float>(static_cast<unsigned>(i) % 31); }

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

inline const Clock::time_point kProgramStart = Clock::now();

// Does `pass` at least once, until the time is up. The driver reads the line that this prints.
// A side that is slow to set up goes on for longer, so that no side's time is mostly that.
template <typename Pass>
void Repeat(const Arguments& arguments, Pass pass) {
  constexpr Seconds kSetUpForEachSecond(0.1);
  const Clock::time_point start = Clock::now();
  const double least =
      arguments.seconds() * std::max(1.0, (start - kProgramStart) / kSetUpForEachSecond);
  Seconds taken{};
  size_t passes = 0;
  do {
    pass();
    ++passes;
    taken = Clock::now() - start;
  } while (taken.count() < least);
  std::fprintf(stderr, "%zu passes in %.9f s\n", passes, taken.count());
}

template <typename Value>
std::vector<float> Generate(size_t count, Value value) {
  std::vector<float> values(count);
  for (size_t i = 0; i < count; ++i) {
    values[i] = value(i);
  }
  return values;
}

// Returns main's exit status. `tolerance` is relative.
template <typename Want>
int Verify(const std::vector<float>& values, const Want& want, float tolerance = 0) {
  size_t wrong = 0;
  for (size_t i = 0; i < values.size(); ++i) {
    const float wanted = want(i);
    wrong += std::fabs(values[i] - wanted) <= tolerance * std::fabs(wanted) ? 0 : 1;
  }
  if (wrong != 0) {
    std::fprintf(stderr, "%zu of %zu values are wrong\n", wrong, values.size());
  }
  return wrong == 0 ? 0 : 1;
}

}  // namespace bench
