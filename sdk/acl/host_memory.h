// Host memory that ACL has allocated or registered.
#pragma once

#include <cstdint>

namespace ksan::acl {

// Only copies to and from page-locked memory are asynchronous.
bool IsPageLocked(const void* address);

// Fails if the bytes start in memory from aclrtMallocHost and run off its last page.
void RequireWithinHostAllocation(const void* address, uint64_t size);

}  // namespace ksan::acl
