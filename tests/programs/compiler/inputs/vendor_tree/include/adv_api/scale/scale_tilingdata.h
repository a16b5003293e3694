#pragma once

#include "register/tilingdata_base.h"

BEGIN_TILING_DATA_DEF(ScaleTiling)
TILING_DATA_FIELD_DEF(uint32_t, count);
TILING_DATA_FIELD_DEF_ARR(float, 3, factors);
END_TILING_DATA_DEF;
