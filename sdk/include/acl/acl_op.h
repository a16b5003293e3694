// Single operators run as models. ksan does not model them: each call here reports that by name,
// and fails. Call the operator through aclnn instead.
#pragma once

#include "acl_base.h"

typedef struct aclTensorDesc aclTensorDesc;
typedef struct aclDataBuffer aclDataBuffer;
typedef struct aclopAttr aclopAttr;

ACL_API aclError aclopSetModelDir(const char* modelDir);
ACL_API aclError aclopLoad(const void* model, size_t modelSize);
ACL_API aclError aclopExecute(const char* opType, int numInputs,
                              const aclTensorDesc* const inputDesc[],
                              const aclDataBuffer* const inputs[], int numOutputs,
                              const aclTensorDesc* const outputDesc[],
                              aclDataBuffer* const outputs[], const aclopAttr* attr,
                              aclrtStream stream);
ACL_API aclError aclopExecuteV2(const char* opType, int numInputs, aclTensorDesc* inputDesc[],
                                aclDataBuffer* inputs[], int numOutputs,
                                aclTensorDesc* outputDesc[], aclDataBuffer* outputs[],
                                aclopAttr* attr, aclrtStream stream);
