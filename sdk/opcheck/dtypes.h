// Data types under the names that NumPy and PyTorch give them.
#pragma once

#include <cstddef>
#include <span>

#include "sdk/opcheck/text.h"
#include "sdk/operator/call.h"

namespace ksan::opcheck {

// A dense tensor in host memory.
struct Array {
  ge::DataType type = ge::DT_UNDEFINED;
  op::Dims shape;
  std::vector<std::byte> bytes;
};

// Also takes the OpDef's names, and half, fp16, bf16 and fp32.
std::optional<ge::DataType> FindDtype(std::string_view name);
std::string DtypeName(ge::DataType type);
// Such as "[8,2048]".
std::string ShapeText(const op::Dims& shape);
// Throws if the tensor could not exist.
uint64_t CountElements(const op::Dims& shape);

bool IsReal(ge::DataType type);
// With bool.
bool IsInteger(ge::DataType type);

// These take real and integer types. Encode refuses a number that an integer type cannot hold.
std::vector<std::byte> Encode(long double number, ge::DataType type);
long double ElementOf(const Array& array, size_t index);
Array Converted(const Array& array, ge::DataType type);

}  // namespace ksan::opcheck
