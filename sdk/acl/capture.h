// What the calls that take a stream or an event ask of graph capture.
#pragma once

#include "sdk/acl/graph.h"

namespace ksan::acl {

bool IsCapturing(aclrtStream stream);

// Each returns false, and does nothing, if no capture is concerned.
bool CaptureWork(aclrtStream stream, const char* name, const Graph::Work& work);
bool CaptureRecord(aclrtEvent event, aclrtStream stream);
bool CaptureWait(aclrtStream stream, aclrtEvent event);

// Captured work has not run, so nothing can wait for it.
void RequireStreamNotCapturing(aclrtStream stream);
void RequireEventNotCaptured(aclrtEvent event);
// For synchronous copies and fills, which the capture mode may forbid.
void RequireUnsafeCallAllowed(aclError otherwise = ACL_ERROR_RT_CAPTURE_MODE_NOT_SUPPORT);

}  // namespace ksan::acl
