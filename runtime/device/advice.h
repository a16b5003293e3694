// Hints in the words of Ascend C and ACL, which the checkers do not know.
#pragma once

#include <string>

#include "shadow/findings.h"

namespace ksan::runtime {

std::string AdviseOrder(shadow::Relation relation, shadow::Pipe first, shadow::Pipe second);
std::string AdviseFlush(bool reader_is_stale);

// Such as "MTE2_V".
std::string HardEventName(shadow::Pipe from, shadow::Pipe to);

}  // namespace ksan::runtime
