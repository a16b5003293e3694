// The few calls of the runtime below ACL that kernels' hosts use.
#pragma once

#include "../acl/acl_base.h"

// The codes are ACL's.
typedef int32_t rtError_t;
static const rtError_t RT_ERROR_NONE = 0;

// The address for set_ffts_base_addr, as aclrtGetHardwareSyncAddr gives it, and its length.
ACL_API rtError_t rtGetC2cCtrlAddr(uint64_t* addr, uint32_t* len);
ACL_API rtError_t rtGetAiCoreCount(uint32_t* aiCoreCnt);
