#include "runtime/abi/supervision.h"
#include "runtime/host/process.h"

int ksan_is_checked() { return ksan::runtime::HostLock().machine().is_checked() ? 1 : 0; }
