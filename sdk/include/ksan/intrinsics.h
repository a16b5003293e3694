// The CCE intrinsics, to which every kernel API is lowered.
#pragma once

#include "ksan/intrinsics/arithmetic.h"
#include "ksan/intrinsics/compare.h"
#include "ksan/intrinsics/constant.h"
#include "ksan/intrinsics/control.h"
#include "ksan/intrinsics/convert.h"
#include "ksan/intrinsics/copy.h"
#include "ksan/intrinsics/cube_compute.h"
#include "ksan/intrinsics/cube_load.h"
#include "ksan/intrinsics/rearrange.h"
#include "ksan/intrinsics/reduce.h"
#include "ksan/intrinsics/refused.h"
#include "ksan/intrinsics/scalar.h"
#include "ksan/intrinsics/scalar_atomic.h"
#include "ksan/intrinsics/sort.h"
#include "ksan/intrinsics/status.h"
#include "ksan/intrinsics/types.h"
