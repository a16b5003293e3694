// Calls that Ascend C has for other chips only.
#pragma once

#include "ksan/ascendc/tensor.h"
#include "ksan/intrinsics/elementwise_call.h"

namespace AscendC {

#define KSAN_ABSENT(name)                                                  \
  template <typename T, typename... Rest>                                  \
  __aicore__ inline void name(const LocalTensor<T>&, const Rest&...) {     \
    static_assert(ksan::kNever<T>, #name " does not exist on " KSAN_CHIP); \
  }

#if KSAN_ARCH == 2201
KSAN_ABSENT(Scatter)
#endif
KSAN_ABSENT(ProposalConcat)
KSAN_ABSENT(ProposalExtract)
KSAN_ABSENT(RpSort16)
KSAN_ABSENT(MrgSort4)

#undef KSAN_ABSENT

}  // namespace AscendC
