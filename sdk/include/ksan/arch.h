// The architecture that a file is built for. Unlike __NPU_ARCH__, it is known on the host side too.
#pragma once

#include "ksan/abi/compiler.h"

#ifndef KSAN_ARCH
#define KSAN_ARCH 2201
#endif

#if KSAN_ARCH != 2201 && defined(__NPU_HOST__)
namespace ksan {

// The chip must be known before the first allocation, whose padding depends on it.
[[gnu::used]] inline const bool kHasDeclaredArch = (ksan_built_for(KSAN_ARCH), true);

}  // namespace ksan
#endif
