// Finds the pattern in a list of addresses, since a stride is much cheaper to check than a list.
#pragma once

#include <optional>
#include <span>

#include "shadow/footprint.h"

namespace ksan::runtime {

// `size` bytes at each start, and again `stride` further on in each later repeat. Most lists name
// equal runs at equal distances, which their repeats lengthen or continue. Empty for the others.
inline std::optional<shadow::Footprint> AsStrided(std::span<const uint64_t> starts, uint64_t size,
                                                  uint64_t repeats, uint64_t stride) {
  using shadow::Footprint;
  size_t run = 1;
  while (run < starts.size() && starts[run] == starts[0] + run * size) {
    ++run;
  }
  const uint64_t length = run * size;
  if (run == starts.size()) {
    return stride < length ? Footprint::Dense(starts[0], (repeats - 1) * stride + length)
                           : Footprint::Strided(starts[0], length, repeats, stride);
  }
  if (starts.size() % run != 0 || starts[run] < starts[0] + length) {
    return std::nullopt;
  }
  const uint64_t pitch = starts[run] - starts[0];
  for (size_t i = run; i < starts.size(); ++i) {
    if (starts[i] != starts[i - run] + pitch) {
      return std::nullopt;
    }
  }
  const uint64_t runs = starts.size() / run;
  if (repeats == 1 || stride == runs * pitch) {
    return Footprint::Strided(starts[0], length, runs * repeats, pitch);
  }
  if (stride == length && repeats * length <= pitch) {
    return Footprint::Strided(starts[0], repeats * length, runs, pitch);
  }
  return std::nullopt;
}

}  // namespace ksan::runtime
