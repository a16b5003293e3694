// Writes an operator's aclnn functions.
#pragma once

#include <filesystem>

#include "sdk/operator/operator.h"

namespace ksan::opgen {

// Makes aclnn_NAME.h and aclnn_NAME.cpp in `folder`, and a pair more for each later Version.
void WriteAclnn(const op::Operator& op, const std::string& soc,
                const std::filesystem::path& folder);

}  // namespace ksan::opgen
