// The C interface to memory that lives for one launch.
#include "runtime/abi/launch_data.h"
#include "runtime/host/process.h"

using namespace ksan::runtime;

KsanStatus ksan_unmap_host_after(void* host, void* stream) {
  const HostLock lock;
  Machine& machine = lock.machine();
  Allocation* allocation = machine.memory().FindMapped(host);
  if (allocation == nullptr) {
    return KSAN_INVALID_ARGUMENT;
  }
  machine.Free(*allocation, machine.BeginCall("the end of a launch", HostLock::device(),
                                              lock.FindStream(stream)));
  return KSAN_OK;
}
