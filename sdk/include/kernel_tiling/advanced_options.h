// The options that the advanced API's calls share with their tiling calls on the host.
#pragma once

#include <cstdint>

#ifdef KSAN_AICORE
#include "ksan/ascendc/shape_info.h"
#else
namespace AscendC {
enum class DataFormat : uint8_t { ND, NZ, NCHW, NC1HWC0, NHWC, NCDHW, NDC1HWC0, FRACTAL_Z_3D };
}
#endif

namespace AscendC {

struct TransDataConfig {
  DataFormat srcFormat;
  DataFormat dstFormat;
};

// R is the axis that is reduced. This chip has no other patterns.
enum class ReducePattern : uint32_t { AR, RA };

enum class TopKMode { TOPK_NORMAL, TOPK_NSMALL };

}  // namespace AscendC
