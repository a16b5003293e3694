// Both kinds of tensor, and the flags that calls on them use.
#pragma once

#include "ksan/ascendc/constants.h"
#include "ksan/ascendc/flags.h"
#include "ksan/ascendc/global_tensor.h"
#include "ksan/ascendc/local_tensor.h"
