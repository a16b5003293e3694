// The calls that keep or replace elements by a mask.
#pragma once

#include "ksan/ascendc/advanced/call.h"

namespace AscendC {

struct DropOutShapeInfo {
  uint32_t firstAxis = 0;
  uint32_t srcLastAxis = 0;
  uint32_t maskLastAxis = 0;
};

template <typename T, bool isInitBitMode = false, uint32_t dropOutMode = 0>
__aicore__ inline void DropOut(ksan::Ref<T> dst, ksan::Ref<T> src, ksan::Ref<uint8_t> mask,
                               ksan::Ref<uint8_t> sharedTmpBuffer, const float keepProb,
                               const DropOutShapeInfo& info) {
  KSAN_REQUIRE_TYPE(DropOut, T, KSAN_FLOATS);
  static_assert(dropOutMode <= 4, "dropOutMode is 0 to 4");
  ksan::Series("DropOut", dst, src, mask)
      .Rows(info.firstAxis, info.srcLastAxis)
      .Extents(info.maskLastAxis, dropOutMode)
      .Scalars(keepProb)
      .Run(sharedTmpBuffer);
}
template <typename T, bool isInitBitMode = false, uint32_t dropOutMode = 0>
__aicore__ inline void DropOut(ksan::Ref<T> dst, ksan::Ref<T> src, ksan::Ref<uint8_t> mask,
                               const float keepProb, const DropOutShapeInfo& info) {
  DropOut<T, isInitBitMode, dropOutMode>(dst, src, mask, ksan::FreeSpace(), keepProb, info);
}

struct SelectWithBytesMaskShapeInfo {
  uint32_t firstAxis = 0;
  uint32_t srcLastAxis = 0;
  uint32_t maskLastAxis = 0;
};

// A mask of 0 chooses the first of the two sources, of which one is a scalar.
#define KSAN_SELECT(Name, is_swapped, ...)                                      \
  template <typename T, typename U, bool isReuseMask = true>                    \
  __aicore__ inline void Name(ksan::Ref<T> dst, __VA_ARGS__, ksan::Ref<U> mask, \
                              ksan::Ref<uint8_t> sharedTmpBuffer,               \
                              const SelectWithBytesMaskShapeInfo& info) {       \
    KSAN_REQUIRE_TYPE(Name, T, KSAN_FLOATS);                                    \
    KSAN_REQUIRE_TYPE(Name, U, bool, int8_t, uint8_t, KSAN_INTEGERS);           \
    ksan::Series("Select", dst, src, mask)                                      \
        .Rows(info.firstAxis, info.srcLastAxis)                                 \
        .Extents(info.maskLastAxis)                                             \
        .Element(scalar)                                                        \
        .Flag(KSAN_SERIES_SWAPPED, is_swapped)                                  \
        .Reusing(isReuseMask)                                                   \
        .Run(sharedTmpBuffer);                                                  \
  }

KSAN_SELECT(Select, false, ksan::Ref<T> src, T scalar)
KSAN_SELECT(Select, true, T scalar, ksan::Ref<T> src)
KSAN_SELECT(SelectWithBytesMask, false, ksan::Ref<T> src, T scalar)
KSAN_SELECT(SelectWithBytesMask, true, T scalar, ksan::Ref<T> src)

#undef KSAN_SELECT

}  // namespace AscendC
