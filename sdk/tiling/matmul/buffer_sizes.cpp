#include <algorithm>

#include "tiling/matmul/tiling_data.h"

int32_t MatmulGetTmpBufSizeV2(TCubeTiling& tiling, matmul_tiling::SysTilingTempBufSize& bufSize) {
  bufSize.l1Size = std::max(bufSize.l1Size, tiling.shareL1Size);
  bufSize.l0cSize = std::max(bufSize.l0cSize, tiling.shareL0CSize);
  bufSize.ubSize = std::max({bufSize.ubSize, tiling.shareUbSize, 2 * tiling.transLength});
  return 0;
}

int32_t MatmulGetTmpBufSize(optiling::TCubeTiling& tiling,
                            matmul_tiling::SysTilingTempBufSize& bufSize) {
  TCubeTiling fields;
  tiling.SaveToBuffer(&fields, sizeof fields);
  return MatmulGetTmpBufSizeV2(fields, bufSize);
}
