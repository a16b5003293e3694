// The checks that all calls of the advanced API share.
#include <fmt/core.h>

#include "runtime/advanced/series.h"
#include "runtime/vector/byte_set.h"

namespace ksan::runtime::advanced {
namespace {

using shadow::Footprint;
using shadow::Range;

bool Overlap(const Footprint& one, const Footprint& other) {
  const Range window = one.Hull().Intersect(other.Hull()).Intersect(kAddressable);
  if (window.empty()) {
    return false;
  }
  ByteSet bytes(window);
  one.ForEachRange([&](Range range) { bytes.Add(range); });
  bool touches = false;
  other.ForEachRange([&](Range range) { touches |= bytes.Touches(range); });
  return touches;
}

bool IsAbsurd(const Operand& operand) {
  constexpr uint64_t kMostElements = 1 << 22;
  const Matrix& matrix = operand.matrix;
  return matrix.rows > kMostElements || matrix.stride > kMostElements ||
         matrix.rows * matrix.stride > kMostElements;
}

void CheckOverlaps(Plan& plan) {
  for (const Operand& result : plan.operands) {
    for (const Operand& source : plan.operands) {
      if (!result.is_result || source.is_result ||
          !Overlap(FootprintOf(result.matrix), FootprintOf(source.matrix))) {
        continue;
      }
      if ((plan.apart[result.tensor] & Set(source.tensor)) != 0) {
        plan.Require(false, "dst overlaps src, and this call cannot work in place");
      } else {
        plan.Require(result.matrix.address == source.matrix.address,
                     "dst overlaps src, and does not start where src does");
      }
    }
  }
}

void CheckScratch(Plan& plan, bool is_free_space) {
  const KsanLocalTensor& given = plan.call.scratch;
  Scratch& scratch = plan.scratch;
  const char* name = is_free_space ? "the UB that the TPipe has left" : "sharedTmpBuffer";
  if (given.length < scratch.enough) {
    plan.Require(false, fmt::format("{} has {} bytes, and the call needs {} as scratch{}", name,
                                    given.length, scratch.enough,
                                    scratch.enough > scratch.least ? " with this tiling" : ""));
  }
  scratch.used = std::min<uint64_t>(scratch.used, given.length);
  const Footprint used = Footprint::Dense(given.address, scratch.used);
  if (std::ranges::any_of(plan.operands, [&](const Operand& operand) {
        return Overlap(used, FootprintOf(operand.matrix));
      })) {
    plan.Require(false,
                 fmt::format("an operand overlaps the {} bytes of scratch at the start of {}",
                             scratch.used, name));
    scratch.used = 0;  // Or all that follows from the operand would be reported too.
  }
}

}  // namespace

Footprint FootprintOf(const Matrix& matrix) {
  const auto bytes = [&](uint64_t elements) { return CeilDiv(elements * matrix.bits, 8); };
  if (matrix.is_fractal) {
    return Footprint::Dense(matrix.address, bytes(matrix.rows * AlignUp(matrix.columns, kFractal)));
  }
  return Footprint::Strided(matrix.address, bytes(matrix.columns), matrix.rows,
                            bytes(matrix.stride));
}

void CheckOperands(Plan& plan, bool is_free_space) {
  const bool is_in_ub = std::ranges::all_of(plan.operands, [&](const Operand& operand) {
    return plan.call.tensors[operand.tensor].view.space == KSAN_UB;
  });
  if (!plan.Require(is_in_ub, "an operand lies in another memory than UB") ||
      !plan.Require(std::ranges::none_of(plan.operands, IsAbsurd),
                    "the shape has far more elements than UB holds") ||
      std::ranges::all_of(plan.operands, [](const Operand& operand) {
        return !operand.is_result || operand.matrix.rows * operand.matrix.columns == 0;
      })) {
    plan.operands.clear();
    return;
  }
  CheckOverlaps(plan);
  CheckScratch(plan, is_free_space);
  for (Operand& source : plan.operands) {
    source.is_spoiled &= std::ranges::none_of(plan.operands, [&](const Operand& other) {
      return other.is_result && Overlap(FootprintOf(other.matrix), FootprintOf(source.matrix));
    });
  }
}

}  // namespace ksan::runtime::advanced
