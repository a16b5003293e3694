#pragma once

#include "acl/acl.h"

namespace ksan::acl {

// Fails unless the stream is alive, and belongs to the thread's context.
void RequireOwnStream(aclrtStream stream);

// Orders the host after the stream's work, but leaves a failed launch for the program's next
// synchronisation to return.
void AwaitStream(aclrtStream stream);

}  // namespace ksan::acl
