// A small stand-in for the vendor's headers. It shares their names, and none of their checks.
#pragma once

#include "../impl/operations.h"
#include "../impl/queues.h"

// What a compiler would be told in another way.
#define KERNEL_TASK_TYPE_DEFAULT(type) static_assert(false, "ksan's definition must stay")

#ifndef TILING_KEY_VAR
#error "each file would define a variable for the tiling key"
#endif

#ifndef __NPU_ARCH__
#error "these headers must be read as for a core, in the host's pass too"
#endif
