// What Fixpipe does to each sum on its way out of L0C.
#pragma once

#include <span>

#include "runtime/cube/fractal.h"

namespace ksan::runtime {

struct Quantization {
  enum class Scale : uint8_t { kNone, kScalar, kPerColumn };
  enum class Chips : uint8_t { kAll, kOnly2201, kOnly3510 };

  const char* name;
  uint32_t number;  // In QuantMode_t.
  KsanType from;
  KsanType to;  // A scale's sign bit chooses between the two kinds of byte.
  Scale scale;
  Chips chips = Chips::kAll;
};

// Null for a mode that is not modelled.
const Quantization* FindQuantization(uint32_t number, KsanType from, bool is_3510);

struct Finish {
  const Quantization* quantization;
  uint8_t relu;  // 1 drops negative sums, and 2 multiplies them by `slope` in place of the scale.
  float slope;
  bool saturates;
  bool can_shift;

  bool is_identity() const { return quantization->number == 0 && relu == 0; }
};

// Turns rows of 16 sums into rows of 16 results. `scales` has one word for each column.
void FinishStrip(const Finish& finish, std::span<const uint64_t, kFractalRows> scales,
                 uint64_t rows, const std::byte* sums, std::byte* results);

}  // namespace ksan::runtime
