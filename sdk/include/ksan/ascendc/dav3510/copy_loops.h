// Two loops around every later copy in one direction.
#pragma once

#include "ksan/abi/dav3510.h"
#include "ksan/intrinsics/types.h"

namespace AscendC {

enum class DataCopyMVType : uint8_t { UB_TO_OUT, OUT_TO_UB };

// Strides are bytes, from start to start.
struct LoopModeParams {
  uint32_t loop1Size = 0;
  uint32_t loop2Size = 0;
  uint64_t loop1SrcStride = 0;
  uint64_t loop1DstStride = 0;
  uint64_t loop2SrcStride = 0;
  uint64_t loop2DstStride = 0;
};

__aicore__ inline void SetLoopModePara(const LoopModeParams& loopParams, DataCopyMVType type) {
  constexpr int64_t kMostTurns = (1 << 21) - 1;
  if (ksan::CheckRange("loop1Size", loopParams.loop1Size, 0, kMostTurns) &&
      ksan::CheckRange("loop2Size", loopParams.loop2Size, 0, kMostTurns)) {
    const KsanCopyLoop loops[] = {
        {loopParams.loop1Size, loopParams.loop1SrcStride, loopParams.loop1DstStride},
        {loopParams.loop2Size, loopParams.loop2SrcStride, loopParams.loop2DstStride}};
    ksan_set_copy_loops(type == DataCopyMVType::OUT_TO_UB, loops);
  }
}

__aicore__ inline void ResetLoopModePara(DataCopyMVType type) {
  ksan_set_copy_loops(type == DataCopyMVType::OUT_TO_UB, nullptr);
}

}  // namespace AscendC
