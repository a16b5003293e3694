// What a test runner asks about its own process.
#pragma once

#include "common.h"

// Whether the process found a `ksan` to report to when it first used the runtime.
KSAN_API int ksan_is_checked(void);
