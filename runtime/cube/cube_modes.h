// The mode registers that only a cube core's instructions read.
#pragma once

#include <cstdint>

namespace ksan::runtime {

struct CubeModes {};

}  // namespace ksan::runtime
