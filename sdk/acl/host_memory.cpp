#include "sdk/acl/host_memory.h"

#include <fmt/core.h>
#include <sys/mman.h>

#include <cstdlib>
#include <deque>
#include <map>
#include <mutex>

#include "runtime/abi/launch_data.h"
#include "sdk/acl/call.h"
#include "sdk/acl/context.h"

namespace ksan::acl {
namespace {

constexpr uint64_t kPage = 4096;
// Follows each block, so that an address just past its end is still known to be the block's.
constexpr uint64_t kRedZone = kPage;
// How much freed memory is kept from malloc.
constexpr size_t kQuarantinedBlocks = 1024;
constexpr uint64_t kQuarantinedBytes = 1 << 30;

struct Region {
  uint64_t size;
  uintptr_t device_address = 0;  // Of a mapped registration.
  uint64_t requested = 0;        // Of a block, whose size includes padding and the red zone.
};
using Regions = std::map<uintptr_t, Region>;

struct HostMemory {
  std::mutex mutex;
  Regions allocated;
  Regions registered;
  Regions freed;
  std::deque<uintptr_t> freed_in_order;
  uint64_t freed_bytes = 0;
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
          ACL_ERROR_RT_PARAM_INVALID, "the kind of registration is unknown");
  RequireCurrentDevice();

  auto& memory = Lasting<HostMemory>();
  const std::lock_guard lock(memory.mutex);
  const auto* block = Find(memory.allocated, host);
  Require(block == nullptr || Address(host) + size <= block->first + block->second.size - kRedZone,
          ACL_ERROR_RT_PARAM_INVALID, "the bytes run past the pages that aclrtMallocHost gave");
  Require(Find(memory.freed, host) == nullptr, ACL_ERROR_RT_PARAM_INVALID, "ptr has been freed");
  Require(Find(memory.registered, host, size) == nullptr, ACL_ERROR_HOST_MEMORY_ALREADY_REGISTERED,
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
  ksan_run_held_work();
  if (registered.extract(start).mapped().device_address != 0) {
    Check(ksan_unmap_host(reinterpret_cast<void*>(start)));
  }
}

// Malloc may hand an address out again, so a block counts as freed only while malloc is denied it.
// Its pages go back to the system at once.
void Quarantine(HostMemory& memory, Regions::node_type block) {
  ksan_run_held_work();
  madvise(reinterpret_cast<void*>(block.key()), block.mapped().size, MADV_DONTNEED);
  memory.freed_in_order.push_back(block.key());
  memory.freed_bytes += block.mapped().size;
  memory.freed.insert(std::move(block));
  while (memory.freed.size() > kQuarantinedBlocks ||
         (memory.freed.size() > 1 && memory.freed_bytes > kQuarantinedBytes)) {
    const auto oldest = memory.freed.extract(memory.freed_in_order.front());
    memory.freed_in_order.pop_front();
    memory.freed_bytes -= oldest.mapped().size;
    std::free(reinterpret_cast<void*>(oldest.key()));
  }
}

// Empty if nothing is known against the access.
std::string WhyIllegal(const char* parameter, const void* address, uint64_t size) {
  auto& memory = Lasting<HostMemory>();
  const std::lock_guard lock(memory.mutex);
  if (const auto* block = Find(memory.freed, address)) {
    return fmt::format("{} points into a host block of {} byte(s) that aclrtFreeHost has freed",
                       parameter, block->second.requested);
  }
  if (const auto* block = Find(memory.allocated, address)) {
    const uint64_t offset = Address(address) - block->first;
    const uint64_t room = block->second.requested;
    if (offset > room || size > room - offset) {
      return fmt::format(
          "{} needs {} byte(s) at offset {} of a host block, but aclrtMallocHost gave {}",
          parameter, size, offset, room);
    }
  }
  return {};
}

}  // namespace

bool IsPageLocked(const void* address) {
  auto& memory = Lasting<HostMemory>();
  const std::lock_guard lock(memory.mutex);
  return Find(memory.allocated, address) != nullptr || Find(memory.registered, address) != nullptr;
}

void RequireWithinHostAllocation(const char* function, const char* parameter, const void* address,
                                 uint64_t size) {
  if (const std::string why = WhyIllegal(parameter, address, size); !why.empty()) {
    ksan_host_invalid_memory(function, why.c_str());
    Fail(ACL_ERROR_RT_PARAM_INVALID, why);
  }
}

// Whole pages, as on the device's host, so that the memory can be registered.
ACL_API aclError aclrtMallocHost(void** hostPtr, size_t size) {
  return Call(__func__, [&] {
    RequireNotNull(hostPtr, "hostPtr");
    Require(size != 0, ACL_ERROR_INVALID_PARAM, "size is 0");
    const uint64_t padded = (size + kPage - 1) / kPage * kPage + kRedZone;
    void* pages = padded >= size ? std::aligned_alloc(kPage, padded) : nullptr;
    Require(pages != nullptr, ACL_ERROR_RT_MEMORY_ALLOCATION, "the host is out of memory");
    *hostPtr = pages;
    auto& memory = Lasting<HostMemory>();
    const std::lock_guard lock(memory.mutex);
    memory.allocated[Address(pages)] = {.size = padded, .requested = size};
  });
}

ACL_API aclError aclrtFreeHost(void* hostPtr) {
  return Call(__func__, [&] {
    RequireNotNull(hostPtr, "hostPtr");
    auto& memory = Lasting<HostMemory>();
    const std::lock_guard lock(memory.mutex);
    auto freed = memory.allocated.extract(Address(hostPtr));
    Require(!freed.empty(), ACL_ERROR_RT_PARAM_INVALID,
            "hostPtr did not come from aclrtMallocHost, or has been freed");
    while (const auto* region = Find(memory.registered, hostPtr, freed.mapped().size)) {
      Unregister(memory.registered, region->first);
    }
    Quarantine(memory, std::move(freed));
  });
}

ACL_API aclError aclrtHostRegister(void* ptr, uint64_t size, aclrtHostRegisterType type,
                                   void** devPtr) {
  return Call(__func__, [&] {
    RequireNotNull(devPtr, "devPtr");
    Require((type & ~(ACL_HOST_REGISTER_IOMEMORY | ACL_HOST_REGISTER_READONLY)) == 0,
            ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "type is not an aclrtHostRegisterType");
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
    Require(memory.registered.contains(Address(ptr)), ACL_ERROR_HOST_MEMORY_NOT_REGISTERED,
            "ptr is not the start of registered memory");
    Unregister(memory.registered, Address(ptr));
  });
}

}  // namespace ksan::acl
