// How large a work buffer the advanced calls take: the least that they can run with, and the size
// beyond which they gain nothing.
#pragma once

#include <algorithm>
#include <cstdint>

#include "graph/tensor.h"

namespace AscendC {

// A call keeps so many copies of the data, of which it takes at least one repeat at a time.
#define KSAN_WORK_BUFFER(Name, copies_for_half, copies_for_float)                    \
  inline void Get##Name##MaxMinTmpSize(const ge::Shape& srcShape, uint32_t typeSize, \
                                       bool /*isReuseSource*/, uint32_t& maxValue,   \
                                       uint32_t& minValue) {                         \
    const uint32_t copies[] = {copies_for_half, copies_for_float};                   \
    const uint32_t count = copies[typeSize == sizeof(float) ? 1 : 0];                \
    minValue = count * 256;                                                          \
    maxValue = count * std::max<int64_t>(srcShape.GetShapeSize() * typeSize, 256);   \
  }

KSAN_WORK_BUFFER(Sigmoid, 1, 1)
KSAN_WORK_BUFFER(Tanh, 4, 1)
KSAN_WORK_BUFFER(Erf, 8, 3)
KSAN_WORK_BUFFER(Atan, 12, 5)

#undef KSAN_WORK_BUFFER

}  // namespace AscendC
