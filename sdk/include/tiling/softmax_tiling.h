// SoftMax is not modelled. Its tiling is declared, since operators name it in their code for other
// chips; a call of these functions is refused.
#pragma once

#include <stdexcept>

#include "graph/tensor.h"
#include "register/tilingdata_base.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(SoftMaxTiling)
TILING_DATA_FIELD_DEF(uint32_t, srcM);
TILING_DATA_FIELD_DEF(uint32_t, srcK);
TILING_DATA_FIELD_DEF(uint32_t, srcSize);
TILING_DATA_FIELD_DEF(uint32_t, outMaxM);
TILING_DATA_FIELD_DEF(uint32_t, outMaxK);
TILING_DATA_FIELD_DEF(uint32_t, outMaxSize);
TILING_DATA_FIELD_DEF(uint32_t, splitM);
TILING_DATA_FIELD_DEF(uint32_t, splitK);
TILING_DATA_FIELD_DEF(uint32_t, splitSize);
TILING_DATA_FIELD_DEF(uint32_t, reduceM);
TILING_DATA_FIELD_DEF(uint32_t, reduceK);
TILING_DATA_FIELD_DEF(uint32_t, reduceSize);
TILING_DATA_FIELD_DEF(uint32_t, rangeM);
TILING_DATA_FIELD_DEF(uint32_t, tailM);
TILING_DATA_FIELD_DEF(uint32_t, tailSplitSize);
TILING_DATA_FIELD_DEF(uint32_t, tailReduceSize);
END_TILING_DATA_DEF;

}  // namespace optiling

namespace AscendC {

inline uint32_t GetSoftMaxMaxTmpSize(const ge::Shape& /*srcShape*/, uint32_t /*dataTypeSize*/,
                                     bool /*isReuseSource*/) {
  throw std::runtime_error("ksan does not model GetSoftMaxMaxTmpSize");
}

inline uint32_t GetSoftMaxMinTmpSize(const ge::Shape& /*srcShape*/, uint32_t /*dataTypeSize*/,
                                     bool /*isReuseSource*/) {
  throw std::runtime_error("ksan does not model GetSoftMaxMinTmpSize");
}

inline void SoftMaxTilingFunc(const ge::Shape& /*srcShape*/, uint32_t /*dataTypeSize*/,
                              uint32_t /*localWorkSpaceSize*/,
                              optiling::SoftMaxTiling& /*softmaxTiling*/) {
  throw std::runtime_error("ksan does not model SoftMaxTilingFunc");
}

}  // namespace AscendC
