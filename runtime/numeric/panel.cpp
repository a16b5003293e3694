#include "runtime/numeric/panel.h"

#include <cstdint>

#include "runtime/numeric/host_simd.h"

namespace ksan::runtime {
namespace {

template <size_t kLanes, size_t kRows>
[[gnu::always_inline]] inline void AddRows(const Panel& panel, size_t first) {
  using Floats [[gnu::vector_size(kLanes * sizeof(float))]] = float;
  using Integers [[gnu::vector_size(kLanes * sizeof(float))]] = int32_t;
  constexpr size_t kParts = Panel::kWidth / kLanes;
  const float* a = panel.a + first * panel.a_pitch;
  Floats totals[kRows][kParts] = {};
#pragma unroll 2
  for (size_t k = 0; k < panel.depth; ++k) {
#pragma unroll
    for (size_t row = 0; row < kRows; ++row) {
      const Floats factor = a[row * panel.a_pitch + k] - Floats{};
#pragma unroll
      for (size_t part = 0; part < kParts; ++part) {
        Floats b;
        __builtin_memcpy(&b, panel.b + k * Panel::kWidth + part * kLanes, sizeof(b));
        totals[row][part] = __builtin_elementwise_fma(factor, b, totals[row][part]);
      }
    }
  }
#pragma unroll
  for (size_t i = 0; i < kRows * kParts; ++i) {
    std::byte* sum = panel.sums + (first * kParts + i) * sizeof(Floats);
    const Floats total = totals[i / kParts][i % kParts];
    if (panel.sums_are_integers) {
      Integers held;
      __builtin_memcpy(&held, sum, sizeof(held));
      held = __builtin_elementwise_add_sat(held, __builtin_convertvector(total, Integers));
      __builtin_memcpy(sum, &held, sizeof(held));
    } else {
      Floats held;
      __builtin_memcpy(&held, sum, sizeof(held));
      held += total;
      __builtin_memcpy(sum, &held, sizeof(held));
    }
  }
}

template <size_t kLanes, size_t kRows>
[[gnu::always_inline]] inline void AddInRowsOf(const Panel& shared) {
  const Panel panel = shared;  // So that no store can seem to change it.
  size_t row = 0;
  // Two rounds of four rows are faster than one of six and two of one.
  for (; panel.rows - row >= kRows && (kRows != 6 || panel.rows - row != 8); row += kRows) {
    AddRows<kLanes, kRows>(panel, row);
  }
  for (; panel.rows - row >= 4; row += 4) {
    AddRows<kLanes, 4>(panel, row);
  }
  for (; row < panel.rows; ++row) {
    AddRows<kLanes, 1>(panel, row);
  }
}

}  // namespace

// Six rows keep twelve sums in flight, and leave AVX2 just enough registers for the factors.
void AddPanel(const Panel& panel) { Fastest<AddInRowsOf<8, 6>, AddInRowsOf<16, 8>>()(panel); }

}  // namespace ksan::runtime
