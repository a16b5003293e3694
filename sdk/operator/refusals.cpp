// Entry points of what ksan does not model: single operators as models, and the graph runtime.
#include "acl/acl_op_compiler.h"
#include "exe_graph/runtime/infer_shape_range_context.h"
#include "sdk/acl/call.h"

namespace {

aclError Refuse(const char* function) {
  return ksan::acl::Call(function, [&] { ksan::acl::Refuse(function); });
}

}  // namespace

aclError aclopSetModelDir(const char*) { return Refuse(__func__); }
aclError aclopLoad(const void*, size_t) { return Refuse(__func__); }

aclError aclopExecute(const char*, int, const aclTensorDesc* const[], const aclDataBuffer* const[],
                      int, const aclTensorDesc* const[], aclDataBuffer* const[], const aclopAttr*,
                      aclrtStream) {
  return Refuse(__func__);
}

aclError aclopExecuteV2(const char*, int, aclTensorDesc*[], aclDataBuffer*[], int, aclTensorDesc*[],
                        aclDataBuffer*[], aclopAttr*, aclrtStream) {
  return Refuse(__func__);
}

aclError aclopCompileAndExecuteV2(const char*, int, aclTensorDesc*[], aclDataBuffer*[], int,
                                  aclTensorDesc*[], aclDataBuffer*[], aclopAttr*, aclopEngineType,
                                  aclopCompileType, const char*, aclrtStream) {
  return Refuse(__func__);
}

void gert::InferShapeRangeContext::ReportUnsupported() {
  ksan_host_unsupported("the graph runtime's inference of shape ranges");
}
