// The host's interface to the device. ksan provides its runtime part; see docs/host-api.md.
#pragma once

#include "acl_op.h"
#include "acl_rt.h"

ACL_API aclError aclInit(const char* configPath);
ACL_API aclError aclFinalize(void);
ACL_API aclError aclFinalizeReference(uint64_t* refCount);

// The calling thread's failures since the last call, newest first, or null if there are none.
ACL_API const char* aclGetRecentErrMsg(void);
