// Signals that the runtime can explain: a kernel's crash, and host code that follows a device
// pointer. All others go to the handler that was there before.
#pragma once

namespace ksan::runtime {

void InstallFaultHandlers();

// Call on a thread before it runs kernels, so that even a stack overflow can be handled.
void EnsureSignalStack();

}  // namespace ksan::runtime
