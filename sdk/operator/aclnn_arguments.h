// Turns the arguments of an aclnn function into a Call.
#pragma once

#include <span>

#include "ksan/operator/aclnn_call.h"
#include "sdk/operator/aclnn_objects.h"

namespace ksan::op {

// An input with strides, which AutoContiguous has copied into the workspace before each launch.
struct StridedInput {
  size_t input;
  size_t member;
  aclTensor view;
};

struct AclnnArguments {
  Call call;
  std::vector<StridedInput> strided;
};

AclnnArguments ReadArguments(const Operator& op, std::span<const Given> given);

void CopyToDense(const aclTensor& view, void* destination, void* stream);

}  // namespace ksan::op
