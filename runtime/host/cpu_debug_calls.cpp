// The C interface for the CPU unit tests of tikicpulib.
#include <optional>

#include "runtime/abi/cpu_debug.h"
#include "runtime/host/process.h"

namespace ksan::runtime {
namespace {

constexpr uint64_t kBlock = 32;

struct DirectCalls {
  uint64_t blocks;
  uint64_t launches = 0;
};
thread_local std::optional<DirectCalls> direct_calls;

// Puts fresh pages at the device address itself, so that pointers stored in GM hold on both sides.
bool MapInWindow(const Allocation& allocation, int protection) {
  return mmap(allocation.data, allocation.region.bytes.size(), protection,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0) != MAP_FAILED;
}

}  // namespace
}  // namespace ksan::runtime

using namespace ksan::runtime;

void* ksan_shared_allocate(uint64_t size) {
  const HostLock lock;
  Machine& machine = lock.machine();
  machine.NoteMemoryCall();
  if (size > machine.chip().memory_size[KSAN_GM]) {
    return nullptr;
  }
  // Padded as by aclrtMalloc, so that a test allows what the chip allows.
  const uint64_t padded_size = (size + kBlock - 1) / kBlock * kBlock + kBlock;
  std::byte until_address_is_known{};
  Allocation* allocation = machine.memory().Allocate(size, padded_size, &until_address_is_known);
  if (allocation == nullptr) {
    return nullptr;
  }
  allocation->data = reinterpret_cast<std::byte*>(allocation->region.bytes.begin);
  allocation->region.allocated = machine.BeginCall("GmAlloc", HostLock::device(), nullptr);
  machine.shadow().Allocated(allocation->region);
  if (!MapInWindow(*allocation, PROT_READ | PROT_WRITE)) {
    machine.Free(*allocation, allocation->region.allocated);
  }
  return allocation->data;
}

void ksan_shared_free(void* pointer) {
  const HostLock lock;
  Machine& machine = lock.machine();
  machine.NoteMemoryCall();
  const auto by = lock.BeginAfterHeldTasks("GmFree");
  const auto address = reinterpret_cast<uint64_t>(pointer);
  Allocation* allocation = machine.memory().Find(address);
  if (allocation != nullptr && allocation->data == pointer) {
    MapInWindow(*allocation, PROT_NONE);
    machine.Free(*allocation, by);
  } else {
    machine.ReportIllegalFree(by, address);
  }
}

void ksan_direct_calls_begin(uint64_t blocks) { direct_calls = DirectCalls{blocks}; }

uint64_t ksan_direct_calls_end() {
  return std::exchange(direct_calls, std::nullopt).value_or(DirectCalls{}).launches;
}

void ksan_launch_called(const KsanKernel* kernel, const void* arguments, size_t size) {
  if (!direct_calls) {
    ksan_launch_configured(kernel, arguments, size);
    return;
  }
  ++direct_calls->launches;
  ksan_launch(kernel, direct_calls->blocks, nullptr, arguments, size);
}
