// The shape that a tensor may carry. No instruction reads it.
#pragma once

#include "ksan/ascendc/constants.h"
#include "ksan/intrinsics/types.h"

namespace AscendC {

enum class DataFormat : uint8_t { ND, NZ, NCHW, NC1HWC0, NHWC, NCDHW, NDC1HWC0, FRACTAL_Z_3D };

struct ShapeInfo {
  __aicore__ ShapeInfo() = default;
  __aicore__ ShapeInfo(uint8_t inputShapeDim, const uint32_t inputShape[],
                       uint8_t inputOriginalShapeDim, const uint32_t inputOriginalShape[],
                       DataFormat inputFormat)
      : shapeDim(Fill(shape, inputShapeDim, inputShape)),
        originalShapeDim(Fill(originalShape, inputOriginalShapeDim, inputOriginalShape)),
        dataFormat(inputFormat) {}
  __aicore__ ShapeInfo(uint8_t inputShapeDim, const uint32_t inputShape[],
                       DataFormat inputFormat = DataFormat::ND)
      : ShapeInfo(inputShapeDim, inputShape, inputShapeDim, inputShape, inputFormat) {}

  // Only the first shapeDim and originalShapeDim entries are set.
  uint32_t shape[K_MAX_DIM];
  uint32_t originalShape[K_MAX_DIM];
  uint8_t shapeDim = 0;
  uint8_t originalShapeDim = 0;
  DataFormat dataFormat = DataFormat::ND;

 private:
  __aicore__ static uint8_t Fill(uint32_t* to, uint8_t dimensions, const uint32_t* from) {
    if (!ksan::CheckRange("the number of dimensions", dimensions, 0, K_MAX_DIM)) {
      dimensions = K_MAX_DIM;
    }
    for (uint8_t i = 0; i < dimensions; ++i) {
      to[i] = from[i];
    }
    return dimensions;
  }
};

__aicore__ inline int GetShapeSize(const ShapeInfo& shapeInfo) {
  uint32_t size = 1;
  for (uint8_t i = 0; i < shapeInfo.shapeDim; ++i) {
    size *= shapeInfo.shape[i];
  }
  return static_cast<int>(size);
}

}  // namespace AscendC
