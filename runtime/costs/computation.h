// What an instruction computes, beyond the bytes of its operands.
#pragma once

#include <cstdint>
#include <optional>

#include "runtime/abi/elementwise.h"

namespace ksan::runtime {

struct Computation {
  KsanType source_type = KSAN_F32;
  KsanType result_type = KSAN_F32;
  // The elements that it works on, without the lanes that are masked off. For a product, m * k * n.
  uint64_t operations = 0;
  // A repeat takes as long with one lane as with all. If 0, the elements lie packed.
  uint64_t repeats = 0;

  // Of a KsanElementwise, whose name may be that of no intrinsic.
  std::optional<KsanLaneOp> lane_op;
  uint32_t source_count = 0;

  // A whole call of the advanced API. `operations` counts the elements of its largest operand.
  bool is_series = false;

  // Of a product.
  uint32_t m = 0;
  uint32_t k = 0;
  uint32_t n = 0;
  bool is_hf32 = false;
  bool is_sparse = false;
};

}  // namespace ksan::runtime
