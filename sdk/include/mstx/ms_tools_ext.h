// msSanitizer's annotations for memory pools.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct mstxDomainRegistration_st* mstxDomainHandle_t;
typedef struct mstxMemHeap_st* mstxMemHeapHandle_t;
typedef struct mstxMemRegion_st* mstxMemRegionHandle_t;

typedef enum mstxMemType { MSTX_MEM_TYPE_VIRTUAL_ADDRESS } mstxMemType;
typedef enum mstxMemHeapUsageType { MSTX_MEM_HEAP_USAGE_TYPE_SUB_ALLOCATOR } mstxMemHeapUsageType;
typedef enum mstxMemRegionRefType {
  MSTX_MEM_REGION_REF_TYPE_POINTER,
  MSTX_MEM_REGION_REF_TYPE_HANDLE
} mstxMemRegionRefType;

#define MSTX_MEM_PERMISSIONS_REGION_FLAGS_NONE 0
#define MSTX_MEM_PERMISSIONS_REGION_FLAGS_READ 1
#define MSTX_MEM_PERMISSIONS_REGION_FLAGS_WRITE 2
#define MSTX_MEM_PERMISSIONS_REGION_FLAGS_SHARED 4

typedef struct mstxMemVirtualRangeDesc_t {
  uint32_t deviceId;
  const void* ptr;
  uint64_t size;
} mstxMemVirtualRangeDesc_t;

typedef struct mstxMemHeapDesc_t {
  mstxMemHeapUsageType usage;
  mstxMemType type;
  const void* typeSpecificDesc;  // One mstxMemVirtualRangeDesc_t.
} mstxMemHeapDesc_t;

typedef struct mstxMemRegionsRegisterBatch_t {
  mstxMemHeapHandle_t heap;
  mstxMemType regionType;
  size_t regionCount;
  const void* regionDescArray;  // Of mstxMemVirtualRangeDesc_t.
  mstxMemRegionHandle_t* regionHandleArrayOut;
} mstxMemRegionsRegisterBatch_t;

typedef struct mstxMemRegionRef_t {
  mstxMemRegionRefType refType;
  union {
    const void* pointer;
    mstxMemRegionHandle_t handle;
  };
} mstxMemRegionRef_t;

typedef struct mstxMemRegionsUnregisterBatch_t {
  size_t refCount;
  const mstxMemRegionRef_t* refArray;
} mstxMemRegionsUnregisterBatch_t;

typedef struct mstxMemPermissionsAssignRegionsDesc_t {
  uint32_t flags;
  mstxMemRegionRef_t region;
} mstxMemPermissionsAssignRegionsDesc_t;

typedef struct mstxMemPermissionsAssignBatch_t {
  size_t regionCount;
  const mstxMemPermissionsAssignRegionsDesc_t* regionDescArray;
} mstxMemPermissionsAssignBatch_t;

// Domains only group annotations; the pools of all of them are checked alike.
extern struct mstxDomainRegistration_st* const globalDomain;
mstxDomainHandle_t mstxDomainCreateA(const char* name);

mstxMemHeapHandle_t mstxMemHeapRegister(mstxDomainHandle_t domain, const mstxMemHeapDesc_t* desc);
void mstxMemHeapUnregister(mstxDomainHandle_t domain, mstxMemHeapHandle_t heap);
void mstxMemRegionsRegister(mstxDomainHandle_t domain, const mstxMemRegionsRegisterBatch_t* desc);
void mstxMemRegionsUnregister(mstxDomainHandle_t domain,
                              const mstxMemRegionsUnregisterBatch_t* desc);
void mstxMemPermissionsAssign(mstxDomainHandle_t domain,
                              const mstxMemPermissionsAssignBatch_t* desc);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
