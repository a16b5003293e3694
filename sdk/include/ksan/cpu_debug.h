// ksan-cc --cpu-debug includes this file before every source.
#pragma once

// The vendor builds such kernels as host code, so their tiling headers count on these.
#include <cstdint>
#include <cstring>

// No build step reads the kernel's registration here, so it names the struct for GET_TILING_DATA.
#ifndef KSAN_TILING_STRUCT
#define KSAN_TILING_STRUCT KsanRegisteredTiling
#define REGISTER_TILING_DEFAULT(...) using KsanRegisteredTiling [[maybe_unused]] = __VA_ARGS__;
#endif

#include "ksan/operator/kernel_tiling.h"
