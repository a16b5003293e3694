// ksan-cc --cpu-debug includes this file before every source.
#pragma once

// The vendor builds such kernels as host code, so their tiling headers count on these.
#include <cstdint>
#include <cstring>

#include "ksan/abi/tiling_key.h"

// One build holds the branches of all keys.
#define TILING_KEY_VAR ksan_tiling_key()
