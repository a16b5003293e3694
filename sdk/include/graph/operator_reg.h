// REG_OP describes an operator to the graph engine. ksan takes all that it needs from the OpDef, so
// a prototype compiles and leaves nothing behind.
#pragma once

#include "graph/operator.h"

namespace ksan {

struct Prototype {
  constexpr Prototype Next() const { return *this; }
};

}  // namespace ksan

#define REG_OP(type) constexpr ::ksan::Prototype ksan_prototype_##type = ::ksan::Prototype()
#define INPUT(...) Next()
#define OPTIONAL_INPUT(...) Next()
#define DYNAMIC_INPUT(...) Next()
#define OUTPUT(...) Next()
#define DYNAMIC_OUTPUT(...) Next()
#define ATTR(...) Next()
#define REQUIRED_ATTR(...) Next()
#define DATATYPE(...) Next()
#define OP_END_FACTORY_REG(type) Next();
