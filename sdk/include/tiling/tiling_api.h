// The host's helpers for tiling.
#pragma once

#include "graph/tensor.h"
#include "register/tilingdata_base.h"
#include "securec.h"
#include "tiling/matmul/tilers.h"
#include "tiling/norm_tiling.h"
#include "tiling/platform/platform_ascendc.h"
#include "tiling/shape_tiling.h"
#include "tiling/softmax_tiling.h"
#include "tiling/work_buffer_sizes.h"
