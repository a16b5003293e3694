// The high-level Matmul.
#pragma once

#include "kernel_operator.h"
#include "kernel_tiling/kernel_tiling.h"
#include "ksan/ascendc/matmul/register.h"
