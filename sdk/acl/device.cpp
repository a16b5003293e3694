// Questions about the device.
#include <fmt/core.h>

#include <array>
#include <cstddef>

#include "runtime/rt.h"
#include "sdk/acl/call.h"
#include "sdk/acl/context.h"

namespace ksan::acl {
namespace {

int64_t Attribute(aclrtDevAttr attribute) {
  const KsanChip& chip = *ksan_chip();
  if (chip.arch != 3510 && attribute >= ACL_DEV_ATTR_WARP_SIZE &&
      attribute <= ACL_DEV_ATTR_MAX_BLOCK_DIM_Z) {
    return 0;  // As documented for chips without SIMT.
  }
  switch (attribute) {
    case ACL_DEV_ATTR_AICORE_CORE_NUM:
    case ACL_DEV_ATTR_CUBE_CORE_NUM:
      return chip.cube_cores;
    case ACL_DEV_ATTR_VECTOR_CORE_NUM:
      return chip.vector_cores;
    case ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE:
      return static_cast<int64_t>(chip.memory_size[KSAN_GM]);
    case ACL_DEV_ATTR_L2_CACHE_SIZE:
      return static_cast<int64_t>(chip.l2_size);
    case ACL_DEV_ATTR_NPU_ARCH:
      return chip.arch;
    case ACL_DEV_ATTR_IS_VIRTUAL:
      return 0;
    default:
      Refuse(fmt::format("device attribute {}", static_cast<int>(attribute)));
  }
}

aclrtDevAttr AttributeFor(aclDeviceInfo info) {
  switch (info) {
    case ACL_DEVICE_INFO_AI_CORE_NUM:
      return ACL_DEV_ATTR_AICORE_CORE_NUM;
    case ACL_DEVICE_INFO_VECTOR_CORE_NUM:
      return ACL_DEV_ATTR_VECTOR_CORE_NUM;
    case ACL_DEVICE_INFO_L2_SIZE:
      return ACL_DEV_ATTR_L2_CACHE_SIZE;
    default:
      throw Failure{ACL_ERROR_INVALID_PARAM, "deviceInfo is not an aclDeviceInfo"};
  }
}

// Kernels only hand this address to the cross-core synchronisation unit. It is mapped rather than
// allocated, as the program never frees it.
struct SyncPage {
  SyncPage() { Check(ksan_map_host(bytes.data(), bytes.size(), &address)); }

  alignas(4096) std::array<std::byte, 4096> bytes{};
  void* address = nullptr;
};

}  // namespace

ACL_API const char* aclrtGetSocName() { return ksan_chip()->name; }

ACL_API aclError aclrtGetDeviceCount(uint32_t* count) {
  return Call(__func__, [&] {
    RequireNotNull(count, "count");
    *count = ksan_chip()->devices;
  });
}

ACL_API aclError aclrtGetRunMode(aclrtRunMode* runMode) {
  return Call(__func__, [&] {
    RequireNotNull(runMode, "runMode");
    *runMode = ACL_HOST;
  });
}

ACL_API aclError aclrtGetDeviceInfo(uint32_t deviceId, aclrtDevAttr attr, int64_t* value) {
  return Call(__func__, [&] {
    RequireNotNull(value, "value");
    RequireDeviceId(deviceId);
    *value = Attribute(attr);
  });
}

ACL_API aclError aclGetDeviceCapability(uint32_t deviceId, aclDeviceInfo deviceInfo,
                                        int64_t* value) {
  return Call(__func__, [&] {
    RequireNotNull(value, "value");
    Require(deviceId < ksan_chip()->devices, ACL_ERROR_INVALID_PARAM, "deviceId names no device");
    *value = Attribute(AttributeFor(deviceInfo));
  });
}

ACL_API aclError aclrtGetHardwareSyncAddr(void** addr) {
  return Call(__func__, [&] {
    if (addr == nullptr) {
      Fail(ACL_ERROR_RT_PARAM_INVALID, "addr is null");
    }
    Require(ksan_chip()->arch != 3510, ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
            "the Ascend 950 has no such address");
    RequireCurrentDevice();
    *addr = Lasting<SyncPage>().address;
  });
}

ACL_API rtError_t rtGetC2cCtrlAddr(uint64_t* addr, uint32_t* len) {
  return Call(__func__, [&] {
    RequireNotNull(addr, "addr");
    RequireNotNull(len, "len");
    RequireCurrentDevice();
    const SyncPage& page = Lasting<SyncPage>();
    *addr = reinterpret_cast<uint64_t>(page.address);
    *len = page.bytes.size();
  });
}

ACL_API rtError_t rtGetAiCoreCount(uint32_t* aiCoreCnt) {
  return Call(__func__, [&] {
    RequireNotNull(aiCoreCnt, "aiCoreCnt");
    *aiCoreCnt = Attribute(ACL_DEV_ATTR_AICORE_CORE_NUM);
  });
}

ACL_API aclError aclrtGetMemInfo(aclrtMemAttr attr, size_t* free, size_t* total) {
  return Call(__func__, [&] {
    RequireNotNull(free, "free");
    RequireNotNull(total, "total");
    Require(static_cast<uint32_t>(attr) <= ACL_MEM_P2P_HUGE1G, ACL_ERROR_INVALID_PARAM,
            "attr is not an aclrtMemAttr");
    RequireCurrentDevice();
    const bool is_ddr = attr == ACL_DDR_MEM || attr == ACL_DDR_MEM_HUGE ||
                        attr == ACL_DDR_MEM_NORMAL || attr == ACL_DDR_MEM_P2P_HUGE ||
                        attr == ACL_DDR_MEM_P2P_NORMAL;
    *total = is_ddr ? 0 : ksan_chip()->memory_size[KSAN_GM];
    *free = *total - std::min<size_t>(*total, ksan_allocated_bytes());
  });
}

}  // namespace ksan::acl
