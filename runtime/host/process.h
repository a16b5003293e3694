// The process's one machine, which the C interface reaches by holding its lock.
#pragma once

#include "runtime/host/exit_duties.h"
#include "runtime/launch/launch.h"
#include "runtime/schedule/held_tasks.h"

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
  HeldTasks& held_tasks() const;
  ExitDuties& exit_duties() const;

  // Calls run(stamp) as a task of the stream, now or when a schedule lets it. It begins a host
  // call if there is no stream.
  void Submit(const char* api, Stream* stream, std::function<void(shadow::Stamp)> run) const;

  // For a host call that changes what memory there is.
  shadow::Stamp BeginAfterHeldTasks(const char* api) const {
    held_tasks().FinishAll();
    return machine().BeginCall(api, device(), nullptr);
  }

  // The calling thread's.
  static Context& context();
  static int32_t device() { return context().device; }
  Stream* FindStream(void* handle) const {
    return machine().streams().FindStream(handle, context());
  }
};

}  // namespace ksan::runtime
