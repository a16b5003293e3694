#pragma once

#include "acl/acl.h"

namespace ksan::acl {

void RequireKnownStream(aclrtStream stream);

// Orders the host after the stream's work, but leaves a failed launch for the program's next
// synchronisation to return.
void AwaitStream(aclrtStream stream);

}  // namespace ksan::acl
