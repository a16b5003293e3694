// A node of a graph. ksan does not model the graph runtime, so nothing makes one; the name is here
// for the callbacks that an OpDef registers for it.
#pragma once

#include "graph/ascend_string.h"
#include "graph/tensor.h"
#include "graph/types.h"

namespace ge {
class Operator;
}
