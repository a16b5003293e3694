// Which device the calling thread works on.
#pragma once

#include <cstdint>

namespace ksan::acl {

// Fails unless the thread has a context that is still alive.
int32_t RequireCurrentDevice();
void RequireDeviceId(int64_t device);

}  // namespace ksan::acl
