// Hints for races inside a Matmul, where a kernel cannot put a flag.
#pragma once

#include "runtime/device/places.h"
#include "shadow/space.h"

namespace ksan::runtime::matmul {

// Null if the usual hint is right.
const char* AdviseOrder(const Places& places, const shadow::Stamp& first,
                        const shadow::Stamp& second, shadow::Space space);

}  // namespace ksan::runtime::matmul
