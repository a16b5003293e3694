#include <map>
#include <mutex>
#include <optional>

#include "sdk/acl/call.h"
#include "sdk/acl/capture.h"
#include "sdk/acl/context.h"
#include "sdk/acl/stream.h"

namespace ksan::acl {
namespace {

constexpr uint32_t kMostSlotsOfDevice = 65536;

enum class Maker { kPlain, kWithFlag, kExWithFlag };

// What the call that created an event allows it to be used for.
struct Uses {
  bool wait;
  bool reset;
};

class Events {
 public:
  // `slot_of` is the device of which it holds a hardware slot for as long as it lives.
  aclrtEvent Create(Uses uses, std::optional<int32_t> slot_of) {
    if (slot_of) {
      TakeSlot(*slot_of);
    }
    // This waits for a running launch, so the mutex is not held.
    aclrtEvent event = nullptr;
    Check(ksan_event_create(&event));
    const std::lock_guard lock(mutex_);
    entries_[event] = {uses, slot_of};
    return event;
  }

  void Remove(aclrtEvent event) {
    const std::lock_guard lock(mutex_);
    const auto removed = entries_.extract(event);
    if (const auto slot_of = removed ? removed.mapped().slot_of : std::nullopt) {
      --slots_taken_[*slot_of];
    }
  }

  Uses Find(aclrtEvent event) {
    RequireNotNull(event, "event");
    const std::lock_guard lock(mutex_);
    const auto found = entries_.find(event);
    Check(found == entries_.end() ? KSAN_INVALID_HANDLE : KSAN_OK);
    return found->second.uses;
  }

 private:
  struct Entry {
    Uses uses;
    std::optional<int32_t> slot_of;
  };

  void TakeSlot(int32_t device) {
    const std::lock_guard lock(mutex_);
    Require(slots_taken_[device] < kMostSlotsOfDevice, ACL_ERROR_RT_NO_EVENT_RESOURCE,
            "the device has no event left");
    ++slots_taken_[device];
  }

  std::mutex mutex_;
  std::map<aclrtEvent, Entry> entries_;
  std::map<int32_t, uint32_t> slots_taken_;
};

aclError Create(const char* function, aclrtEvent* event, uint32_t flag, Maker maker) {
  return Call(function, [&] {
    RequireNotNull(event, "event");
    const int32_t device = RequireCurrentDevice();
    if ((flag & (ACL_EVENT_DEVICE_USE_ONLY | ACL_EVENT_EXTERNAL | ACL_EVENT_IPC)) != 0) {
      Refuse("device-only, external and inter-process events");
    }
    Require(flag != 0, ACL_ERROR_RT_PARAM_INVALID, "flag is 0");
    Require(
        (flag & ~(ACL_EVENT_SYNC | ACL_EVENT_TIME_LINE | ACL_EVENT_CAPTURE_STREAM_PROGRESS)) == 0,
        ACL_ERROR_RT_PARAM_INVALID, "flag holds bits that are no ACL_EVENT_ flag");
    const bool synchronizes = (flag & ACL_EVENT_SYNC) != 0;
    const bool holds_slot = synchronizes && maker == Maker::kWithFlag;
    *event = Lasting<Events>().Create(
        {.wait = synchronizes, .reset = synchronizes && maker != Maker::kExWithFlag},
        holds_slot ? std::optional(device) : std::nullopt);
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
  return Create(__func__, event, ACL_EVENT_SYNC | ACL_EVENT_TIME_LINE, Maker::kPlain);
}

ACL_API aclError aclrtCreateEventWithFlag(aclrtEvent* event, uint32_t flag) {
  return Create(__func__, event, flag, Maker::kWithFlag);
}

ACL_API aclError aclrtCreateEventExWithFlag(aclrtEvent* event, uint32_t flag) {
  return Create(__func__, event, flag, Maker::kExWithFlag);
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
