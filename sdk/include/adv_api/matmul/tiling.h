// Another name of the same header.
#pragma once

#include "ksan/ascendc/matmul/constant_tiling.h"
