// The objects that an aclnn call takes.
#pragma once

#include "acl/acl_base.h"

typedef int32_t aclnnStatus;

#define ACLNN_SUCCESS 0
#define ACLNN_ERR_PARAM_NULLPTR 161001
#define ACLNN_ERR_PARAM_INVALID 161002
#define ACLNN_ERR_RUNTIME_ERROR 361001
#define ACLNN_ERR_INNER 561000
#define ACLNN_ERR_INNER_INFERSHAPE_ERROR 561001
#define ACLNN_ERR_INNER_TILING_ERROR 561002
#define ACLNN_ERR_INNER_FIND_KERNEL_ERROR 561003

#ifdef __cplusplus
constexpr aclnnStatus OK = 0;
#endif

typedef struct aclOpExecutor aclOpExecutor;
typedef struct aclTensor aclTensor;
typedef struct aclScalar aclScalar;
typedef struct aclIntArray aclIntArray;
typedef struct aclFloatArray aclFloatArray;
typedef struct aclBoolArray aclBoolArray;
typedef struct aclTensorList aclTensorList;
typedef struct aclScalarList aclScalarList;

ACL_API aclnnStatus aclnnInit(const char* configPath);
ACL_API aclnnStatus aclnnFinalize(void);

// These return null if an argument is not valid. A null `stride` means a contiguous tensor.
ACL_API aclTensor* aclCreateTensor(const int64_t* viewDims, uint64_t viewDimsNum,
                                   aclDataType dataType, const int64_t* stride, int64_t offset,
                                   aclFormat format, const int64_t* storageDims,
                                   uint64_t storageDimsNum, void* tensorData);
ACL_API aclScalar* aclCreateScalar(void* value, aclDataType dataType);
ACL_API aclIntArray* aclCreateIntArray(const int64_t* value, uint64_t size);
ACL_API aclFloatArray* aclCreateFloatArray(const float* value, uint64_t size);
ACL_API aclBoolArray* aclCreateBoolArray(const bool* value, uint64_t size);
ACL_API aclTensorList* aclCreateTensorList(const aclTensor* const* value, uint64_t size);
ACL_API aclScalarList* aclCreateScalarList(const aclScalar* const* value, uint64_t size);

// Destroying a list destroys its members.
ACL_API aclnnStatus aclDestroyTensor(const aclTensor* tensor);
ACL_API aclnnStatus aclDestroyScalar(const aclScalar* scalar);
ACL_API aclnnStatus aclDestroyIntArray(const aclIntArray* array);
ACL_API aclnnStatus aclDestroyFloatArray(const aclFloatArray* array);
ACL_API aclnnStatus aclDestroyBoolArray(const aclBoolArray* array);
ACL_API aclnnStatus aclDestroyTensorList(const aclTensorList* array);
ACL_API aclnnStatus aclDestroyScalarList(const aclScalarList* array);

// The caller frees the arrays with delete[].
ACL_API aclnnStatus aclGetViewShape(const aclTensor* tensor, int64_t** viewDims,
                                    uint64_t* viewDimsNum);
ACL_API aclnnStatus aclGetStorageShape(const aclTensor* tensor, int64_t** storageDims,
                                       uint64_t* storageDimsNum);
ACL_API aclnnStatus aclGetViewStrides(const aclTensor* tensor, int64_t** stridesValue,
                                      uint64_t* stridesNum);
ACL_API aclnnStatus aclGetViewOffset(const aclTensor* tensor, int64_t* offset);
ACL_API aclnnStatus aclGetFormat(const aclTensor* tensor, aclFormat* format);
ACL_API aclnnStatus aclGetDataType(const aclTensor* tensor, aclDataType* dataType);
ACL_API aclnnStatus aclGetRawTensorAddr(const aclTensor* tensor, void** addr);

// An executor is used up by its call, unless it was made repeatable.
ACL_API aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor* executor);
ACL_API aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor* executor);
