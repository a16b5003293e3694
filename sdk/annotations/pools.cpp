// A handle is the address of what it stands for.
#include <span>

#include "mstx/ms_tools_ext.h"
#include "runtime/abi/extents.h"
#include "sanitizer.h"

namespace {

static_assert(MSTX_MEM_PERMISSIONS_REGION_FLAGS_READ == KSAN_PERMIT_READ &&
              MSTX_MEM_PERMISSIONS_REGION_FLAGS_WRITE == KSAN_PERMIT_WRITE &&
              MSTX_MEM_PERMISSIONS_REGION_FLAGS_SHARED == KSAN_PERMIT_OTHER_DEVICES);

const void* AddressOf(const mstxMemRegionRef_t& region) {
  return region.refType == MSTX_MEM_REGION_REF_TYPE_HANDLE ? region.handle : region.pointer;
}

template <typename T>
std::span<const T> Items(const void* array, size_t count) {
  return {static_cast<const T*>(array), array != nullptr ? count : 0};
}

}  // namespace

mstxDomainRegistration_st* const globalDomain = nullptr;

mstxDomainHandle_t mstxDomainCreateA(const char* /*name*/) {
  static char domain;
  return reinterpret_cast<mstxDomainHandle_t>(&domain);
}

mstxMemHeapHandle_t mstxMemHeapRegister(mstxDomainHandle_t, const mstxMemHeapDesc_t* desc) {
  mstxMemVirtualRangeDesc_t range{};  // A missing one is reported as lying in no allocation.
  if (desc != nullptr && desc->typeSpecificDesc != nullptr) {
    range = *static_cast<const mstxMemVirtualRangeDesc_t*>(desc->typeSpecificDesc);
  }
  ksan_pool_register(__func__, range.ptr, range.size);
  return static_cast<mstxMemHeapHandle_t>(const_cast<void*>(range.ptr));
}

void mstxMemHeapUnregister(mstxDomainHandle_t, mstxMemHeapHandle_t heap) {
  ksan_pool_unregister(__func__, heap);
}

void mstxMemRegionsRegister(mstxDomainHandle_t, const mstxMemRegionsRegisterBatch_t* desc) {
  if (desc == nullptr) {
    return;
  }
  mstxMemRegionHandle_t* handle = desc->regionHandleArrayOut;
  for (const auto& range :
       Items<mstxMemVirtualRangeDesc_t>(desc->regionDescArray, desc->regionCount)) {
    ksan_pool_open_part(__func__, range.ptr, range.size);
    if (handle != nullptr) {
      *handle++ = static_cast<mstxMemRegionHandle_t>(const_cast<void*>(range.ptr));
    }
  }
}

void mstxMemRegionsUnregister(mstxDomainHandle_t, const mstxMemRegionsUnregisterBatch_t* desc) {
  if (desc == nullptr) {
    return;
  }
  for (const auto& region : Items<mstxMemRegionRef_t>(desc->refArray, desc->refCount)) {
    ksan_pool_close_part(__func__, AddressOf(region));
  }
}

void mstxMemPermissionsAssign(mstxDomainHandle_t, const mstxMemPermissionsAssignBatch_t* desc) {
  if (desc == nullptr) {
    return;
  }
  for (const auto& assignment :
       Items<mstxMemPermissionsAssignRegionsDesc_t>(desc->regionDescArray, desc->regionCount)) {
    ksan_pool_permit(__func__, AddressOf(assignment.region), assignment.flags);
  }
}

void __sanitizer_report_malloc(void* ptr, uint64_t size) {
  ksan_pool_open_part("SanitizerReportMalloc", ptr, size);
}

void __sanitizer_report_free(void* ptr) { ksan_pool_close_part("SanitizerReportFree", ptr); }
