// Another name of the same header.
#pragma once

#include "tiling/matmul/tilers.h"
