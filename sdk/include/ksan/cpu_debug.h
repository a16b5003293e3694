// ksan-cc --cpu-debug includes this file before every source.
#pragma once

// The vendor builds such kernels as host code, so their tiling headers count on these.
#include <cstdint>
#include <cstring>

#include "ksan/operator/kernel_tiling.h"

// With no struct to read, it would only hide the test's own definition under #ifndef.
#ifndef KSAN_TILING_STRUCT
#undef GET_TILING_DATA
#endif
