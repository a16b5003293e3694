#include "sdk/acl/call.h"
#include "sdk/acl/context.h"

namespace ksan::acl {
namespace {

constexpr uint64_t kBlock = 32;

// Sizes are rounded up to a block. All but 1 GiB pages and aclrtMallocAlign32 get one block more.
aclError Allocate(const char* function, void** address, size_t size, aclrtMemMallocPolicy policy,
                  bool adds_block) {
  return Call(function, [&] {
    RequireNotNull(address, "devPtr");
    Require(size != 0, ACL_ERROR_INVALID_PARAM, "size is 0");
    Require(size <= UINT64_MAX - 2 * kBlock, ACL_ERROR_INVALID_PARAM, "size overflows when padded");
    RequireCurrentDevice();
    const bool huge_page =
        policy == ACL_MEM_MALLOC_HUGE1G_ONLY || policy == ACL_MEM_MALLOC_HUGE1G_ONLY_P2P;
    const uint64_t rounded = (size + kBlock - 1) / kBlock * kBlock;
    const bool is_padded = adds_block && !huge_page && ksan_chip()->arch != 3510;
    Check(ksan_allocate(size, is_padded ? rounded + kBlock : rounded, address));
  });
}

// The host and the device are coherent on these chips, so there is nothing to do.
aclError MaintainCache(const char* function, const void* address, size_t size) {
  return Call(function, [&] {
    RequireNotNull(address, "devPtr");
    Require(size != 0, ACL_ERROR_INVALID_PARAM, "size is 0");
  });
}

}  // namespace

ACL_API aclError aclrtMalloc(void** devPtr, size_t size, aclrtMemMallocPolicy policy) {
  return Allocate(__func__, devPtr, size, policy, /*adds_block=*/true);
}

ACL_API aclError aclrtMallocCached(void** devPtr, size_t size, aclrtMemMallocPolicy policy) {
  return Allocate(__func__, devPtr, size, policy, /*adds_block=*/true);
}

ACL_API aclError aclrtMallocAlign32(void** devPtr, size_t size, aclrtMemMallocPolicy policy) {
  return Allocate(__func__, devPtr, size, policy, /*adds_block=*/false);
}

ACL_API aclError aclrtFree(void* devPtr) {
  return Call(__func__, [&] {
    RequireNotNull(devPtr, "devPtr");
    Require(ksan_free(devPtr) == KSAN_OK, ACL_ERROR_RT_PARAM_INVALID,
            "devPtr is not the start of a live device allocation");
  });
}

ACL_API aclError aclrtMemFlush(void* devPtr, size_t size) {
  return MaintainCache(__func__, devPtr, size);
}

ACL_API aclError aclrtMemInvalidate(void* devPtr, size_t size) {
  return MaintainCache(__func__, devPtr, size);
}

}  // namespace ksan::acl
