// Two loops around every later copy in one direction.
#pragma once

#include "ksan/abi/dav3510.h"
#include "ksan/intrinsics/copy.h"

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
  const auto check_stride = [&](const char* name, uint32_t turns, uint64_t stride,
                                DataCopyMVType if_in_ub) {
    constexpr int64_t kMaxUbStride = (1 << 21) - 1;
    if (turns > 1) {
      ksan::CheckRange(name, static_cast<int64_t>(stride), 0,
                       type == if_in_ub ? kMaxUbStride : ksan::kMaxGmStride);
    }
  };
  constexpr auto kOut = DataCopyMVType::UB_TO_OUT;
  constexpr auto kIn = DataCopyMVType::OUT_TO_UB;
  check_stride("loop1SrcStride", loopParams.loop1Size, loopParams.loop1SrcStride, kOut);
  check_stride("loop1DstStride", loopParams.loop1Size, loopParams.loop1DstStride, kIn);
  check_stride("loop2SrcStride", loopParams.loop2Size, loopParams.loop2SrcStride, kOut);
  check_stride("loop2DstStride", loopParams.loop2Size, loopParams.loop2DstStride, kIn);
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
