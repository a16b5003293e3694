#include "sdk/acl/stream.h"

#include "sdk/acl/call.h"
#include "sdk/acl/capture.h"
#include "sdk/acl/context.h"

namespace ksan::acl {
namespace {

aclError Create(const char* function, aclrtStream* stream, uint32_t flag) {
  return Call(function, [&] {
    RequireNotNull(stream, "stream");
    RequireCurrentDevice();
    if ((flag & (ACL_STREAM_PERSISTENT | ACL_STREAM_CPU_SCHEDULE | ACL_STREAM_DEVICE_USE_ONLY)) !=
        0) {
      Refuse("persistent, CPU-scheduled and device-only streams");
    }
    Check(ksan_stream_create(stream));
  });
}

aclError Synchronize(const char* function, aclrtStream stream, int32_t timeout) {
  return Call(function, [&] {
    RequireTimeout(timeout);
    if (stream == nullptr) {
      RequireCurrentDevice();
    }
    RequireStreamNotCapturing(stream);
    Check(ksan_stream_synchronize(stream));
  });
}

aclError SynchronizeDevice(const char* function, int32_t timeout) {
  return Call(function, [&] {
    RequireTimeout(timeout);
    RequireCurrentDevice();
    Check(ksan_device_synchronize());
  });
}

}  // namespace

void RequireOwnStream(aclrtStream stream) { Check(ksan_stream_check_owner(stream)); }

void AwaitStream(aclrtStream stream) {
  RequireStreamNotCapturing(stream);
  void* event = nullptr;
  Check(ksan_event_create(&event));
  const KsanStatus recorded = ksan_event_record(event, stream);
  ksan_event_synchronize(event);
  ksan_event_destroy(event);
  Check(recorded);
}

ACL_API aclError aclrtCreateStream(aclrtStream* stream) { return Create(__func__, stream, 0); }

ACL_API aclError aclrtCreateStreamWithConfig(aclrtStream* stream, uint32_t /*priority*/,
                                             uint32_t flag) {
  return Create(__func__, stream, flag);
}

ACL_API aclError aclrtDestroyStream(aclrtStream stream) {
  return Call(__func__, [&] {
    RequireNotNull(stream, "stream");
    RequireOwnStream(stream);
    RequireStreamNotCapturing(stream);
    Check(ksan_stream_destroy(stream));
  });
}

ACL_API aclError aclrtDestroyStreamForce(aclrtStream stream) {
  return Call(__func__, [&] {
    RequireNotNull(stream, "stream");
    RequireOwnStream(stream);
    RequireStreamNotCapturing(stream);
    Check(ksan_stream_abandon(stream));
  });
}

ACL_API aclError aclrtSynchronizeStream(aclrtStream stream) {
  return Synchronize(__func__, stream, -1);
}

ACL_API aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t timeout) {
  return Synchronize(__func__, stream, timeout);
}

ACL_API aclError aclrtSynchronizeDevice() { return SynchronizeDevice(__func__, -1); }

ACL_API aclError aclrtSynchronizeDeviceWithTimeout(int32_t timeout) {
  return SynchronizeDevice(__func__, timeout);
}

// Work runs as it is submitted. A program that is told so may rely on it, as after a wait.
ACL_API aclError aclrtStreamQuery(aclrtStream stream, aclrtStreamStatus* status) {
  return Call(__func__, [&] {
    RequireNotNull(status, "status");
    AwaitStream(stream);
    *status = ACL_STREAM_STATUS_COMPLETE;
  });
}

}  // namespace ksan::acl
