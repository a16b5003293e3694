// Ascend C, as ksan models it.
#pragma once

#include "ksan/intrinsics.h"

#include "ksan/ascendc/atomic_mode.h"
#include "ksan/ascendc/cache.h"
#include "ksan/ascendc/cross_core.h"
#include "ksan/ascendc/data_copy.h"
#include "ksan/ascendc/data_copy_fractal.h"
#include "ksan/ascendc/data_copy_pad.h"
#include "ksan/ascendc/data_copy_slice.h"
#include "ksan/ascendc/dump.h"
#include "ksan/ascendc/pipe.h"
#include "ksan/ascendc/system.h"
#include "ksan/ascendc/tensor.h"
#include "ksan/ascendc/vector_mask.h"
