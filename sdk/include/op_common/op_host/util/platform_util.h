// The chip, as a tiling or TilingParse context tells it.
#pragma once

#include "op_common/log/log.h"
#include "tiling/platform/platform_ascendc.h"

namespace Ops {
namespace Base {

#define KSAN_CHIP_FACT(Name, ...)                                             \
  template <typename Context>                                                 \
  uint32_t Name(const Context* context) {                                     \
    const platform_ascendc::PlatformAscendC chip(context->GetPlatformInfo()); \
    uint64_t fact = 0;                                                        \
    __VA_ARGS__;                                                              \
    return fact;                                                              \
  }

KSAN_CHIP_FACT(GetAivCoreNum, fact = chip.GetCoreNumAiv())
KSAN_CHIP_FACT(GetAicCoreNum, fact = chip.GetCoreNumAic())
KSAN_CHIP_FACT(GetUbSize, chip.GetCoreMemSize(platform_ascendc::CoreMemType::UB, fact))
KSAN_CHIP_FACT(GetWorkspaceSize, fact = chip.GetLibApiWorkSpaceSize())
KSAN_CHIP_FACT(GetUbBlockSize, fact = 32)
KSAN_CHIP_FACT(GetVRegSize, fact = 256)
KSAN_CHIP_FACT(GetCacheLineSize, fact = 256)

#undef KSAN_CHIP_FACT

}  // namespace Base
}  // namespace Ops
