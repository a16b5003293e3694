// Attributes as --attr writes them.
#pragma once

#include "sdk/opcheck/text.h"
#include "sdk/operator/operator.h"

namespace ksan::opcheck {

// One value for each of the operator's attributes, from NAME=VALUE texts and the defaults.
std::vector<op::AttributeValue> ParseAttributes(const op::Operator& op, const Words& given);

std::string AttributeText(const op::AttributeValue& value);
std::string_view KindName(op::AttributeValue::Kind kind);

}  // namespace ksan::opcheck
