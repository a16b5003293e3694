// The kernel's tiling structs for the advanced API. ksan models no call that takes one.
#pragma once

#include <cstdint>

#include "kernel_tiling/matmul_tiling_struct.h"
