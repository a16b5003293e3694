#include "sdk/acl/host_memory.h"

#include <cstdlib>
#include <map>
#include <mutex>

#include "sdk/acl/call.h"
#include "sdk/acl/context.h"

namespace ksan::acl {
namespace {

constexpr uint64_t kPage = 4096;

struct Region {
  uint64_t size;
  uintptr_t device_address = 0;  // Of a mapped registration.
};
using Regions = std::map<uintptr_t, Region>;

struct HostMemory {
  std::mutex mutex;
  Regions allocated;
  Regions registered;
};

uintptr_t Address(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

// A region that shares a byte with the `size` bytes at `start`, or null.
const Regions::value_type* Find(const Regions& regions, const void* start, uint64_t size = 1) {
  auto found = regions.upper_bound(Address(start) + (size - 1));
  if (found == regions.begin()) {
    return nullptr;
  }
  --found;
  return found->first + found->second.size > Address(start) ? &*found : nullptr;
}

void* Register(void* host, uint64_t size, uint64_t flag) {
  RequireNotNull(host, "ptr");
  Require(size != 0 && size <= UINT64_MAX - Address(host), ACL_ERROR_INVALID_PARAM,
          "size is 0, or runs off the address space");
  Require(Address(host) % kPage == 0, ACL_ERROR_RT_PARAM_INVALID, "ptr is not aligned to 4 KiB");
  if ((flag & (ACL_HOST_REG_IOMEMORY | ACL_HOST_REG_READONLY)) != 0) {
    Refuse("I/O and read-only host registration");
  }
  Require(flag != 0 && (flag & ~(ACL_HOST_REG_MAPPED | ACL_HOST_REG_PINNED)) == 0,
          ACL_ERROR_INVALID_PARAM, "the kind of registration is unknown");
  RequireCurrentDevice();
  RequireWithinHostAllocation(host, size);

  auto& memory = Lasting<HostMemory>();
  const std::lock_guard lock(memory.mutex);
  Require(Find(memory.registered, host, size) == nullptr, ACL_ERROR_RT_PARAM_INVALID,
          "the memory is already registered");
  Require((flag & ACL_HOST_REG_PINNED) == 0 || Find(memory.allocated, host) == nullptr,
          ACL_ERROR_RT_PARAM_INVALID, "memory from aclrtMallocHost is already page-locked");
  void* device = nullptr;
  if ((flag & ACL_HOST_REG_MAPPED) != 0) {
    Check(ksan_map_host(host, size, &device));
  }
  memory.registered[Address(host)] = {size, Address(device)};
  return device;
}

void Unregister(Regions& registered, uintptr_t start) {
  if (registered.extract(start).mapped().device_address != 0) {
    Check(ksan_unmap_host(reinterpret_cast<void*>(start)));
  }
}

}  // namespace

bool IsPageLocked(const void* address) {
  auto& memory = Lasting<HostMemory>();
  const std::lock_guard lock(memory.mutex);
  return Find(memory.allocated, address) != nullptr || Find(memory.registered, address) != nullptr;
}

void RequireWithinHostAllocation(const void* address, uint64_t size) {
  auto& memory = Lasting<HostMemory>();
  const std::lock_guard lock(memory.mutex);
  const auto* region = Find(memory.allocated, address);
  Require(region == nullptr || size <= region->first + region->second.size - Address(address),
          ACL_ERROR_RT_PARAM_INVALID, "the bytes run past the memory that aclrtMallocHost gave");
}

// Whole pages, as on the device's host, so that the memory can be registered.
ACL_API aclError aclrtMallocHost(void** hostPtr, size_t size) {
  return Call(__func__, [&] {
    RequireNotNull(hostPtr, "hostPtr");
    Require(size != 0, ACL_ERROR_INVALID_PARAM, "size is 0");
    const uint64_t rounded = (size + kPage - 1) / kPage * kPage;
    void* pages = rounded >= size ? std::aligned_alloc(kPage, rounded) : nullptr;
    Require(pages != nullptr, ACL_ERROR_RT_MEMORY_ALLOCATION, "the host is out of memory");
    *hostPtr = pages;
    auto& memory = Lasting<HostMemory>();
    const std::lock_guard lock(memory.mutex);
    memory.allocated[Address(pages)] = {rounded};
  });
}

ACL_API aclError aclrtFreeHost(void* hostPtr) {
  return Call(__func__, [&] {
    RequireNotNull(hostPtr, "hostPtr");
    auto& memory = Lasting<HostMemory>();
    const std::lock_guard lock(memory.mutex);
    const auto freed = memory.allocated.extract(Address(hostPtr));
    Require(!freed.empty(), ACL_ERROR_RT_PARAM_INVALID,
            "hostPtr did not come from aclrtMallocHost, or has been freed");
    while (const auto* region = Find(memory.registered, hostPtr, freed.mapped().size)) {
      Unregister(memory.registered, region->first);
    }
    std::free(hostPtr);
  });
}

ACL_API aclError aclrtHostRegister(void* ptr, uint64_t size, aclrtHostRegisterType type,
                                   void** devPtr) {
  return Call(__func__, [&] {
    RequireNotNull(devPtr, "devPtr");
    *devPtr = Register(ptr, size, type | ACL_HOST_REG_MAPPED);
  });
}

ACL_API aclError aclrtHostRegisterV2(void* ptr, uint64_t size, uint32_t flag) {
  return Call(__func__, [&] { Register(ptr, size, flag); });
}

ACL_API aclError aclrtHostGetDevicePointer(void* pHost, void** pDevice, uint32_t flag) {
  return Call(__func__, [&] {
    RequireNotNull(pHost, "pHost");
    RequireNotNull(pDevice, "pDevice");
    Require(flag == 0, ACL_ERROR_INVALID_PARAM, "flag is not 0");
    auto& memory = Lasting<HostMemory>();
    const std::lock_guard lock(memory.mutex);
    const auto* region = Find(memory.registered, pHost);
    Require(region != nullptr && region->second.device_address != 0, ACL_ERROR_RT_PARAM_INVALID,
            "pHost is not registered as mapped");
    *pDevice =
        reinterpret_cast<void*>(region->second.device_address + (Address(pHost) - region->first));
  });
}

ACL_API aclError aclrtHostUnregister(void* ptr) {
  return Call(__func__, [&] {
    RequireNotNull(ptr, "ptr");
    auto& memory = Lasting<HostMemory>();
    const std::lock_guard lock(memory.mutex);
    Require(memory.registered.contains(Address(ptr)), ACL_ERROR_RT_PARAM_INVALID,
            "ptr is not the start of registered memory");
    Unregister(memory.registered, Address(ptr));
  });
}

}  // namespace ksan::acl
