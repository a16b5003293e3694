// The process's one machine, which the C interface reaches by holding its lock.
#pragma once

#include "runtime/launch/launch.h"

namespace ksan::runtime {

class HostLock {
 public:
  // Makes the machine at the first use.
  HostLock();
  ~HostLock();
  HostLock(const HostLock&) = delete;
  HostLock& operator=(const HostLock&) = delete;

  Machine& machine() const;
  CoreSlots& core_slots() const;

  // The calling thread's.
  static int32_t& device();
  Stream* FindStream(void* handle) const {
    return machine().streams().FindStream(handle, device());
  }
};

}  // namespace ksan::runtime
