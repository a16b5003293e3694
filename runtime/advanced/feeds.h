// Tells initcheck which elements of a series' sources feed which of its results.
#pragma once

#include "runtime/advanced/plan.h"
#include "shadow/flow.h"

namespace ksan::runtime::advanced {

// `count` elements that lie side by side.
inline shadow::Bits BitsAt(const Matrix& matrix, uint64_t index, uint64_t count) {
  return {shadow::Space::kUb, matrix.address * 8 + index * matrix.bits, count * matrix.bits};
}

void Describe(const Plan& plan, const Operands& operands, shadow::Flow& flow);

}  // namespace ksan::runtime::advanced
