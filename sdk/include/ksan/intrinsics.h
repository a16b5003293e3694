// The CCE intrinsics, to which every kernel API is lowered.
#pragma once

#include "ksan/intrinsics/control.h"
#include "ksan/intrinsics/copy.h"
#include "ksan/intrinsics/types.h"
