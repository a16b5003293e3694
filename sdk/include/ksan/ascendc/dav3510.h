// The calls that dav-3510 has and dav-2201 lacks.
#pragma once

#if KSAN_ARCH == 3510
#include "ksan/ascendc/dav3510/copy_loops.h"
#include "ksan/ascendc/dav3510/flexible.h"
#include "ksan/ascendc/dav3510/registers.h"
#include "ksan/ascendc/dav3510/scatter.h"
#endif
