// The types and formats that an operator takes together.
#pragma once

#include "sdk/operator/operator.h"

namespace ksan::op {

// Whether it lays a tensor out in the order of its dimensions. aclnn takes one such for another.
bool IsPlainFormat(ge::Format format);

// Expands DataTypeList and FormatList, and resolves Follow.
std::vector<Combination> ListCombinations(const Operator& op);

}  // namespace ksan::op
