// The values with which a tensor starts.
#pragma once

#include "sdk/opcheck/tensor_spec.h"

namespace ksan::opcheck {

// What a spec that names no values means for the type.
std::string DefaultValues(ge::DataType type);

// Whether the values stay meaningful in a tensor of another shape.
bool FitsAnyShape(const TensorSpec& spec);

// `spec` has its type and shape. `all` holds the tensors whose axes its values may name. The same
// seed gives the same values on any machine.
std::vector<std::byte> MakeValues(const TensorSpec& spec, const std::vector<TensorSpec>& all,
                                  uint64_t seed);

}  // namespace ksan::opcheck
