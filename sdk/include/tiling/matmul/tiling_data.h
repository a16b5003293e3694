// Matmul's tiling as a member of BEGIN_TILING_DATA_DEF's classes, and the memory that it asks for.
#pragma once

#include "kernel_tiling/matmul_tiling_struct.h"
#include "register/tilingdata_base.h"

#ifndef KSAN_OPERATOR_KERNEL

// Hosts print a failed tiling with this, and rely on the vendor's header to bring it in.
#include <iostream>

namespace optiling {

#define KSAN_FIELD(name) TILING_DATA_FIELD_DEF(int32_t, name)
BEGIN_TILING_DATA_DEF(TCubeTiling)
KSAN_CUBE_TILING_FIELDS(KSAN_FIELD)
END_TILING_DATA_DEF
#undef KSAN_FIELD

}  // namespace optiling

namespace matmul_tiling {

struct SysTilingTempBufSize {
  int32_t ubSize = 0;
  int32_t l1Size = 0;
  int32_t l0cSize = 0;
};

}  // namespace matmul_tiling

// Each raises `bufSize` to what the tiling needs, so that one struct can serve several tilings.
KSAN_OPERATOR_API int32_t MatmulGetTmpBufSize(optiling::TCubeTiling& tiling,
                                              matmul_tiling::SysTilingTempBufSize& bufSize);
KSAN_OPERATOR_API int32_t MatmulGetTmpBufSizeV2(AscendC::tiling::TCubeTiling& tiling,
                                                matmul_tiling::SysTilingTempBufSize& bufSize);

#define KSAN_SAME_SIZES(Kind)                                                                \
  inline int32_t Kind##MatmulGetTmpBufSize(optiling::TCubeTiling& tiling,                    \
                                           matmul_tiling::SysTilingTempBufSize& bufSize) {   \
    return MatmulGetTmpBufSize(tiling, bufSize);                                             \
  }                                                                                          \
  inline int32_t Kind##MatmulGetTmpBufSizeV2(AscendC::tiling::TCubeTiling& tiling,           \
                                             matmul_tiling::SysTilingTempBufSize& bufSize) { \
    return MatmulGetTmpBufSizeV2(tiling, bufSize);                                           \
  }
KSAN_SAME_SIZES(MultiCore)
KSAN_SAME_SIZES(Batch)
#undef KSAN_SAME_SIZES

#endif
