// The C interface through which the host API reports a misuse of host memory.
#include "runtime/host/process.h"

using namespace ksan::runtime;

void ksan_host_invalid_memory(const char* api, const char* why) {
  const HostLock lock;
  Machine& machine = lock.machine();
  machine.NoteMemoryCall();
  if (machine.shadow().tools().memcheck) {
    const auto by = machine.BeginCall(api, HostLock::device(), nullptr);
    auto& findings = machine.shadow().findings();
    findings.AddAlways({.kind = ksan::report::Kind::kInvalidParameter,
                        .sites = {findings.SiteOf(by)},
                        .notes = {{why}}});
  }
}
