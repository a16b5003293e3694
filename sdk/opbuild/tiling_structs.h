// The kernel's side of the classes that BEGIN_TILING_DATA_DEF defines.
#pragma once

#include "sdk/operator/operator.h"

namespace ksan::op {

struct TilingStructs {
  std::string definitions;
  std::string default_name;  // Empty if the operator registers no class under its own name.
};

TilingStructs WriteTilingStructs(const Operator& op);

}  // namespace ksan::op
