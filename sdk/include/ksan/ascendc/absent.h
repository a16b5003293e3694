// Calls that Ascend C has for other chips only.
#pragma once

#include "ksan/ascendc/tensor.h"

namespace AscendC {

#define KSAN_ABSENT(name)                                                \
  template <typename T, typename... Rest>                                \
  __aicore__ inline void name(const LocalTensor<T>&, const Rest&...) {   \
    static_assert(ksan::kNever<T>, #name " does not exist on dav-2201"); \
  }

KSAN_ABSENT(Scatter)
KSAN_ABSENT(ProposalConcat)
KSAN_ABSENT(ProposalExtract)
KSAN_ABSENT(RpSort16)
KSAN_ABSENT(MrgSort4)

#undef KSAN_ABSENT

}  // namespace AscendC
