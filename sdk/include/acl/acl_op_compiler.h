// Single operators compiled at run time, which ksan does not model. See acl_op.h.
#pragma once

#include "acl_op.h"

typedef enum aclopEngineType {
  ACL_ENGINE_SYS,
  ACL_ENGINE_AICORE,
  ACL_ENGINE_VECTOR
} aclopEngineType;
typedef enum aclopCompileType { ACL_COMPILE_SYS, ACL_COMPILE_UNREGISTERED } aclopCompileType;

ACL_API aclError aclopCompileAndExecuteV2(const char* opType, int numInputs,
                                          aclTensorDesc* inputDesc[], aclDataBuffer* inputs[],
                                          int numOutputs, aclTensorDesc* outputDesc[],
                                          aclDataBuffer* outputs[], aclopAttr* attr,
                                          aclopEngineType engineType, aclopCompileType compileFlag,
                                          const char* opPath, aclrtStream stream);
