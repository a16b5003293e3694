// Host memory that ACL has allocated or registered.
#pragma once

#include <cstdint>

namespace ksan::acl {

// Only copies to and from page-locked memory are asynchronous.
bool IsPageLocked(const void* address);

// Reports and fails if the bytes overrun a block from aclrtMallocHost, or lie in a freed one.
void RequireWithinHostAllocation(const char* function, const char* parameter, const void* address,
                                 uint64_t size);

}  // namespace ksan::acl
