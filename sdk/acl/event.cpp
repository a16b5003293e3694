#include <map>
#include <mutex>

#include "sdk/acl/call.h"
#include "sdk/acl/capture.h"
#include "sdk/acl/context.h"
#include "sdk/acl/stream.h"

namespace ksan::acl {
namespace {

// What the call that created an event allows it to be used for.
struct Uses {
  bool wait;
  bool reset;
};

class Events {
 public:
  void Add(aclrtEvent event, Uses uses) {
    const std::lock_guard lock(mutex_);
    uses_[event] = uses;
  }

  void Remove(aclrtEvent event) {
    const std::lock_guard lock(mutex_);
    uses_.erase(event);
  }

  Uses Find(aclrtEvent event) {
    RequireNotNull(event, "event");
    const std::lock_guard lock(mutex_);
    const auto found = uses_.find(event);
    Check(found == uses_.end() ? KSAN_INVALID_HANDLE : KSAN_OK);
    return found->second;
  }

 private:
  std::mutex mutex_;
  std::map<aclrtEvent, Uses> uses_;
};

aclError Create(const char* function, aclrtEvent* event, uint32_t flag, bool resettable) {
  return Call(function, [&] {
    RequireNotNull(event, "event");
    RequireCurrentDevice();
    if ((flag & (ACL_EVENT_DEVICE_USE_ONLY | ACL_EVENT_EXTERNAL | ACL_EVENT_IPC)) != 0) {
      Refuse("device-only, external and inter-process events");
    }
    Require(flag != 0, ACL_ERROR_RT_PARAM_INVALID, "flag is 0");
    Require(
        (flag & ~(ACL_EVENT_SYNC | ACL_EVENT_TIME_LINE | ACL_EVENT_CAPTURE_STREAM_PROGRESS)) == 0,
        ACL_ERROR_RT_PARAM_INVALID, "flag holds bits that are no ACL_EVENT_ flag");
    Check(ksan_event_create(event));
    const bool synchronizes = (flag & ACL_EVENT_SYNC) != 0;
    Lasting<Events>().Add(*event, {.wait = synchronizes, .reset = synchronizes && resettable});
  });
}

void Synchronize(aclrtEvent event, int32_t timeout) {
  RequireNotNull(event, "event");
  RequireTimeout(timeout);
  RequireEventNotCaptured(event);
  Check(ksan_event_synchronize(event));
}

uint64_t RecordedTime(aclrtEvent event, std::string_view parameter) {
  RequireNotNull(event, parameter);
  RequireEventNotCaptured(event);
  uint64_t nanoseconds = 0;
  Check(ksan_event_time(event, &nanoseconds));
  Require(nanoseconds != 0, ACL_ERROR_RT_INTERNAL_ERROR,
          std::string(parameter) + " has not been recorded");
  return nanoseconds;
}

}  // namespace

// The manual no longer allows these events to be reset, but older programs do so and work.
ACL_API aclError aclrtCreateEvent(aclrtEvent* event) {
  return Create(__func__, event, ACL_EVENT_SYNC | ACL_EVENT_TIME_LINE, /*resettable=*/true);
}

ACL_API aclError aclrtCreateEventWithFlag(aclrtEvent* event, uint32_t flag) {
  return Create(__func__, event, flag, /*resettable=*/true);
}

ACL_API aclError aclrtCreateEventExWithFlag(aclrtEvent* event, uint32_t flag) {
  return Create(__func__, event, flag, /*resettable=*/false);
}

ACL_API aclError aclrtDestroyEvent(aclrtEvent event) {
  return Call(__func__, [&] {
    RequireNotNull(event, "event");
    Lasting<Events>().Remove(event);
    Check(ksan_event_destroy(event));
  });
}

ACL_API aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream) {
  return Call(__func__, [&] {
    Lasting<Events>().Find(event);
    RequireOwnStream(stream);
    if (!CaptureRecord(event, stream)) {
      Check(ksan_event_record(event, stream));
    }
  });
}

ACL_API aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream) {
  return Call(__func__, [&] {
    Require(Lasting<Events>().Find(event).reset, ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
            "only an event from aclrtCreateEventWithFlag with ACL_EVENT_SYNC can be reset");
    RequireOwnStream(stream);
    if (IsCapturing(stream)) {
      Refuse("aclrtResetEvent in a capture");
    }
    Check(ksan_event_reset(event, stream));
  });
}

ACL_API aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event) {
  return Call(__func__, [&] {
    Require(Lasting<Events>().Find(event).wait, ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
            "the event was created without ACL_EVENT_SYNC");
    RequireOwnStream(stream);
    if (!CaptureWait(stream, event)) {
      Check(ksan_stream_wait(stream, event));
    }
  });
}

ACL_API aclError aclrtSynchronizeEvent(aclrtEvent event) {
  return Call(__func__, [&] { Synchronize(event, -1); });
}

ACL_API aclError aclrtSynchronizeEventWithTimeout(aclrtEvent event, int32_t timeout) {
  return Call(__func__, [&] { Synchronize(event, timeout); });
}

ACL_API aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus* status) {
  return Call(__func__, [&] {
    RequireNotNull(status, "status");
    Synchronize(event, -1);
    *status = ACL_EVENT_RECORDED_STATUS_COMPLETE;
  });
}

ACL_API aclError aclrtEventElapsedTime(float* ms, aclrtEvent startEvent, aclrtEvent endEvent) {
  return Call(__func__, [&] {
    RequireNotNull(ms, "ms");
    const uint64_t start = RecordedTime(startEvent, "startEvent");
    const uint64_t end = RecordedTime(endEvent, "endEvent");
    *ms = static_cast<float>(static_cast<int64_t>(end - start)) / 1e6F;
  });
}

}  // namespace ksan::acl
