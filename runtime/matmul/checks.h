// The documented constraints on a Matmul's tiling and operands.
//
// A tiling is checked when it is used, since kernels register objects that they leave idle. A rule
// that guards only against a second block or a second buffer is waived where there is none.
#pragma once

#include "runtime/matmul/product.h"

namespace ksan::runtime::matmul {

// Reports what breaks a constraint. False if the product cannot be computed at all.
bool CheckProduct(Core& core, const KsanMatmulType& type, const KsanMatmulTiling& tiling,
                  const Product& product, const KsanMatmulInputs& inputs);

// Reports an access up to the address `end` that leaves the copy of a tensor in UB.
void CheckStagedSize(Core& core, const char* name, const KsanMatmulOperand& tensor, uint64_t end);

// False if these batch counts cannot be combined.
bool CheckBatch(Core& core, const KsanMatmulType& type, const KsanMatmulShape& size,
                const KsanMatmulCall& call);

}  // namespace ksan::runtime::matmul
