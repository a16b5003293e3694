#include "runtime/host/faults.h"

#include <csignal>

#include "runtime/host/process.h"
#include "runtime/launch/fault_signals.h"
#include "runtime/launch/host_cpu.h"
#include "shadow/memcheck/allocations.h"

namespace ksan::runtime {
namespace {

std::array<struct sigaction, NSIG> earlier_actions;

void ReportHostAccess(uint64_t address, const ucontext_t& context) {
  const HostLock lock;
  Machine& machine = lock.machine();
  const FaultingAccess access = DecodeFault(context).value_or(FaultingAccess{1, false});
  shadow::Stamp by = machine.BeginCall("", HostLock::device(), nullptr);
  by.place = machine.places().OnHost("", PcOf(context));
  const Allocation* allocation = machine.memory().Find(address);
  machine.Refuse(shadow::DescribeHostAccess(
      machine.shadow().context(), by, access.is_write ? shadow::Mode::kWrite : shadow::Mode::kRead,
      {address, address + access.size}, allocation != nullptr ? &allocation->region : nullptr));
}

// These faults are raised by the code that is interrupted, which holds none of libc's locks.
void HandleFault(int number, siginfo_t* signal, void* data) {
  const auto& context = *static_cast<const ucontext_t*>(data);
  const bool is_fault = signal->si_code > 0;
  if (Core* core = Core::Running(); core != nullptr && is_fault) {
    static_cast<Block&>(core->scheduler()).Crash(*signal, context);
  }
  const auto address = reinterpret_cast<uint64_t>(signal->si_addr);
  if (is_fault && number == SIGSEGV && GlobalMemory::Holds(address)) {
    ReportHostAccess(address, context);
  }
  const struct sigaction& earlier = earlier_actions[number];
  if (earlier.sa_handler == SIG_DFL || earlier.sa_handler == SIG_IGN) {
    sigaction(number, &earlier, nullptr);
    raise(number);
  } else if ((earlier.sa_flags & SA_SIGINFO) != 0) {
    earlier.sa_sigaction(number, signal, data);
  } else {
    earlier.sa_handler(number);
  }
}

}  // namespace

void InstallFaultHandlers() {
  struct sigaction action{};
  action.sa_sigaction = HandleFault;
  // The handler of a kernel's crash never returns, so its signal must not be left blocked.
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (const int number : kFaultSignals) {
    sigaction(number, &action, &earlier_actions[number]);
  }
}

void EnsureSignalStack() { thread_local const SignalStack stack; }

}  // namespace ksan::runtime
