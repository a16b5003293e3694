// A call in the form that the user's host functions read.
#pragma once

#include "exe_graph/runtime/compute_node_info.h"
#include "sdk/operator/call.h"

namespace ksan::op {

// Checks that the required tensors are there. The node points into `op` and `call`.
KSAN_OPERATOR_API Node MakeNode(const Operator& op, const Call& call);

}  // namespace ksan::op
