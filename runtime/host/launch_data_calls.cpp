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
  // The host's bytes may be gone before a held launch runs.
  auto kept = std::make_shared<std::vector<std::byte>>();
  if (lock.held_tasks().is_host_ahead()) {
    kept->assign(allocation->data, allocation->data + allocation->region.bytes.size());
    allocation->data = kept->data();
  }
  lock.Submit("the end of a launch", lock.FindStream(stream),
              [&machine, allocation, kept](const ksan::shadow::Stamp& by) {
                machine.Free(*allocation, by);
              });
  return KSAN_OK;
}
