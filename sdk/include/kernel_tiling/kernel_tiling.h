// The kernel's tiling structs for the advanced API.
#pragma once

#include <cstdint>

#include "kernel_tiling/advanced_tiling_structs.h"
#include "kernel_tiling/matmul_tiling_struct.h"
