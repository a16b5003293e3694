// Facts about data types.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "graph/types.h"

namespace ksan::op {

// Such as "DT_FLOAT16".
KSAN_OPERATOR_API const char* TypeName(ge::DataType type);
// Such as "half"; empty if kernels have no such type.
KSAN_OPERATOR_API const char* KernelTypeName(ge::DataType type);

// One element. Both throw for a type that is not a plain number.
KSAN_OPERATOR_API std::vector<std::byte> EncodeNumber(long double value, ge::DataType type);
KSAN_OPERATOR_API long double DecodeNumber(const void* element, ge::DataType type);

}  // namespace ksan::op
