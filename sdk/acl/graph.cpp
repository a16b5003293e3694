// Graph capture is not modelled.
#include "sdk/acl/call.h"

namespace ksan::acl {
namespace {

aclError Unsupported(const char* function) {
  return Call(function, [&] { Refuse(function); });
}

}  // namespace

// Libraries ask this before every launch. No capture can have begun.
ACL_API aclError aclmdlRICaptureGetInfo(aclrtStream /*stream*/, aclmdlRICaptureStatus* status,
                                        aclmdlRI* modelRI) {
  return Call(__func__, [&] {
    Require(status != nullptr || modelRI != nullptr, ACL_ERROR_INVALID_PARAM,
            "status and modelRI are both null");
    if (status != nullptr) {
      *status = ACL_MODEL_RI_CAPTURE_STATUS_NONE;
    }
    if (modelRI != nullptr) {
      *modelRI = nullptr;
    }
  });
}

ACL_API aclError aclmdlRICaptureBegin(aclrtStream, aclmdlRICaptureMode) {
  return Unsupported(__func__);
}
ACL_API aclError aclmdlRICaptureEnd(aclrtStream, aclmdlRI*) { return Unsupported(__func__); }
ACL_API aclError aclmdlRIExecuteAsync(aclmdlRI, aclrtStream) { return Unsupported(__func__); }
ACL_API aclError aclmdlRIDebugJsonPrint(aclmdlRI, const char*, uint32_t) {
  return Unsupported(__func__);
}
ACL_API aclError aclmdlRIDestroy(aclmdlRI) { return Unsupported(__func__); }

}  // namespace ksan::acl
