#include "sdk/acl/context.h"

#include <fmt/core.h>

#include <map>
#include <mutex>

#include "sdk/acl/call.h"

namespace ksan::acl {
namespace {

// A context's handle is a serial number, so a stale handle never names a later context.
class Contexts {
 public:
  void SetDevice(int32_t device) {
    const std::lock_guard lock(mutex_);
    DefaultContext& shared = defaults_[device];
    if (shared.users++ == 0) {
      shared.handle = Add(device);
    }
    Select(shared.handle);
  }

  void ResetDevice(int32_t device, bool force) {
    const std::lock_guard lock(mutex_);
    DefaultContext& shared = defaults_[device];
    // A program that works with aclrtCreateContext alone still resets its device at the end.
    Require(shared.users > 0 || shared.opened_by_context, ACL_ERROR_RT_CONTEXT_NULL,
            "the device is not in use");
    shared.users = force || shared.users == 0 ? 0 : shared.users - 1;
    if (shared.users == 0) {
      Drain(device);
      ksan_context_destroy(device, 0);
      devices_.erase(shared.handle);
      shared = {};
    }
  }

  aclrtContext Create(int32_t device) {
    const std::lock_guard lock(mutex_);
    defaults_[device].opened_by_context = true;
    Select(Add(device));
    return current_;
  }

  void Destroy(aclrtContext context) {
    const std::lock_guard lock(mutex_);
    const int32_t device = DeviceOf(context);
    const DefaultContext& shared = defaults_[device];
    Require(shared.handle != context, ACL_ERROR_RT_PARAM_INVALID,
            "a default context is released by aclrtResetDevice");
    ksan_context_destroy(device, NumberOf(context));
    devices_.erase(context);
    if (current_ == context) {
      ksan_select_device(device);
      current_ = shared.handle;
    }
  }

  void SetCurrent(aclrtContext context) {
    const std::lock_guard lock(mutex_);
    Select(context);
  }

  std::pair<aclrtContext, int32_t> Current() {
    const std::lock_guard lock(mutex_);
    const auto found = devices_.find(current_);
    Require(found != devices_.end(), ACL_ERROR_RT_CONTEXT_NULL,
            "this thread has no context; call aclrtSetDevice or aclrtSetCurrentContext first");
    return *found;
  }

 private:
  struct DefaultContext {
    aclrtContext handle = nullptr;
    uint64_t users = 0;
    bool opened_by_context = false;
  };

  aclrtContext Add(int32_t device) {
    return devices_.emplace(reinterpret_cast<aclrtContext>(++serial_), device).first->first;
  }

  int32_t DeviceOf(aclrtContext context) const {
    const auto found = devices_.find(context);
    Require(found != devices_.end(), ACL_ERROR_RT_CONTEXT_NULL,
            "the context was never created, or has been destroyed");
    return found->second;
  }

  // As the runtime knows it.
  uint64_t NumberOf(aclrtContext context) {
    return defaults_[DeviceOf(context)].handle == context ? 0 : reinterpret_cast<uint64_t>(context);
  }

  void Select(aclrtContext context) {
    ksan_select_device(DeviceOf(context));
    ksan_select_context(NumberOf(context));
    current_ = context;
  }

  // A reset waits for the device's work, and succeeds however that work ended.
  void Drain(int32_t device) {
    ksan_select_device(device);
    ksan_device_synchronize();
    if (devices_.contains(current_)) {
      Select(current_);
    }
  }

  static inline thread_local aclrtContext current_ = nullptr;
  std::mutex mutex_;
  uintptr_t serial_ = 0;
  std::map<aclrtContext, int32_t> devices_;
  std::map<int32_t, DefaultContext> defaults_;
};

aclError Reset(const char* function, int32_t device, bool force) {
  return Call(function, [&] {
    RequireDeviceId(device);
    Lasting<Contexts>().ResetDevice(device, force);
  });
}

}  // namespace

int32_t RequireCurrentDevice() { return Lasting<Contexts>().Current().second; }

void RequireDeviceId(int64_t device) {
  const int64_t count = ksan_chip()->devices;
  if (device < 0 || device >= count) {
    throw Failure{ACL_ERROR_RT_INVALID_DEVICEID,
                  fmt::format("deviceId is {}, outside 0 to {}", device, count - 1)};
  }
}

ACL_API aclError aclrtSetDevice(int32_t deviceId) {
  return Call(__func__, [&] {
    RequireDeviceId(deviceId);
    Lasting<Contexts>().SetDevice(deviceId);
  });
}

ACL_API aclError aclrtResetDevice(int32_t deviceId) { return Reset(__func__, deviceId, false); }

ACL_API aclError aclrtResetDeviceForce(int32_t deviceId) { return Reset(__func__, deviceId, true); }

ACL_API aclError aclrtGetDevice(int32_t* deviceId) {
  return Call(__func__, [&] {
    RequireNotNull(deviceId, "deviceId");
    *deviceId = RequireCurrentDevice();
  });
}

ACL_API aclError aclrtCreateContext(aclrtContext* context, int32_t deviceId) {
  return Call(__func__, [&] {
    RequireNotNull(context, "context");
    RequireDeviceId(deviceId);
    *context = Lasting<Contexts>().Create(deviceId);
  });
}

ACL_API aclError aclrtDestroyContext(aclrtContext context) {
  return Call(__func__, [&] {
    RequireNotNull(context, "context");
    Lasting<Contexts>().Destroy(context);
  });
}

ACL_API aclError aclrtSetCurrentContext(aclrtContext context) {
  return Call(__func__, [&] {
    RequireNotNull(context, "context");
    Lasting<Contexts>().SetCurrent(context);
  });
}

ACL_API aclError aclrtGetCurrentContext(aclrtContext* context) {
  return Call(__func__, [&] {
    RequireNotNull(context, "context");
    *context = Lasting<Contexts>().Current().first;
  });
}

}  // namespace ksan::acl
