// A request with its blanks filled in, and the steps from it to a tiling. Each step throws
// NoTiling if it cannot meet the request.
#pragma once

#include <fmt/core.h>

#include <stdexcept>

#include "tiling/matmul/request.h"

namespace ksan::matmul {

inline constexpr int64_t kFractalRows = 16;

struct NoTiling : std::runtime_error {
  template <typename... Values>
  explicit NoTiling(fmt::format_string<Values...> text, Values&&... values)
      : runtime_error(fmt::format(text, std::forward<Values>(values)...)) {}
};

struct Shape {
  int64_t m = 0;
  int64_t n = 0;
  int64_t k = 0;
};

struct Problem : TilingRequest {
  Shape whole;
  int64_t input_bits = 0;
  int64_t output_bits = 0;
  int64_t bias_bits = 0;
  // What a share or a base block must be a multiple of, if there are several along the axis.
  Shape unit;
};

inline int64_t CeilDiv(int64_t value, int64_t unit) { return (value + unit - 1) / unit; }
inline int64_t RoundUp(int64_t value, int64_t unit) { return CeilDiv(value, unit) * unit; }

struct CoreSplit {
  Shape single;
  int64_t cores = 0;
};
CoreSplit SplitAmongCores(const Problem& problem);

// The base block's M and N for a core with this share, before the memories are heeded.
Shape PreferredBase(const Problem& problem, const Shape& single);
// Sets the fields that say how one core's share passes through L1 and L0.
void FitIntoMemories(const Problem& problem, const Shape& single, TCubeTiling& tiling);

}  // namespace ksan::matmul
