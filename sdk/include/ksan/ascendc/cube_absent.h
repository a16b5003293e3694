// The loads of other chips. Portable kernels name them in code that dav-2201 never runs.
#pragma once

#include "ksan/ascendc/tensor.h"

namespace AscendC {

struct LoadData2DParamsV2 {
  __aicore__ LoadData2DParamsV2() {}
  __aicore__ LoadData2DParamsV2(uint32_t mStartPosition, uint32_t kStartPosition, uint16_t mStep,
                                uint16_t kStep, int32_t srcStride, uint16_t dstStride,
                                bool ifTranspose, uint8_t sid)
      : mStartPosition(mStartPosition),
        kStartPosition(kStartPosition),
        mStep(mStep),
        kStep(kStep),
        srcStride(srcStride),
        dstStride(dstStride),
        ifTranspose(ifTranspose),
        sid(sid) {}

  uint32_t mStartPosition = 0;
  uint32_t kStartPosition = 0;
  uint16_t mStep = 0;
  uint16_t kStep = 0;
  int32_t srcStride = 0;
  uint16_t dstStride = 0;
  bool ifTranspose = false;
  uint8_t sid = 0;
};

template <typename T>
struct LoadData3DParamsV1 {
  static_assert(ksan::kNever<T>, "LoadData3DParamsV1 does not exist on dav-2201");
};

template <typename T, typename Source>
__aicore__ inline void LoadData(const LocalTensor<T>& /*dst*/, const Source& /*src*/,
                                const LoadData2DParamsV2& /*loadDataParams*/) {
  ksan_unsupported("LoadData with LoadData2DParamsV2, which dav-2201 lacks");
}

}  // namespace AscendC
