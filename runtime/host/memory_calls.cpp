// The C interface to device memory.
#include "runtime/device/safe_views.h"
#include "runtime/host/process.h"

namespace ksan::runtime {
namespace {

using shadow::Footprint;
using shadow::Mode;

// The device's side of a host copy or fill.
class Transfer {
 public:
  Transfer(Machine& machine, const shadow::Stamp& by) : machine_(machine), event_{by} {
    operands_.reserve(2);
  }

  // Returns where the bytes are on the host, or null if they are too far out of bounds.
  std::byte* Open(const Footprint& footprint, Mode mode) {
    if (!GlobalMemory::Holds(footprint.address)) {
      event_.reads_for_host = mode == Mode::kWrite;
      return reinterpret_cast<std::byte*>(footprint.address);
    }
    Allocation* allocation = machine_.memory().Find(footprint.address);
    shadow::Operand& operand = operands_.emplace_back(
        shadow::Operand{.footprint = footprint,
                        .hull = footprint.Hull(),
                        .mode = mode,
                        .region = allocation != nullptr ? &allocation->region : nullptr});
    event_.operands = operands_;
    return allocation != nullptr && operand.is_legal()
               ? allocation->At(footprint.address)
               : views_.Open(operand, allocation != nullptr ? allocation->data : nullptr);
  }

  template <typename Describe>
  void Trace(Describe&& describe) {
    shadow::Shadow& shadow = machine_.shadow();
    if (shadow.tools().initcheck && operands_.size() == 2 &&
        shadow.definedness().BeginFlow(event_)) {
      describe(static_cast<shadow::Flow&>(shadow.definedness()));
    }
  }

  void Finish() {
    views_.Close();
    if (machine_.is_checked()) {
      machine_.shadow().Check(event_, machine_.shadow().definedness());
    }
  }

 private:
  Machine& machine_;
  shadow::Event event_;
  std::vector<shadow::Operand> operands_;
  SafeViews views_;
};

template <typename Work>
KsanStatus RunTransfer(const char* api, void* handle, Work work) {
  const HostLock lock;
  Stream* stream = handle != KSAN_ON_HOST ? lock.FindStream(handle) : nullptr;
  if (handle != KSAN_ON_HOST && stream == nullptr) {
    return KSAN_INVALID_HANDLE;
  }
  Machine& machine = lock.machine();
  machine.NoteMemoryCall();
  const auto run = [&machine, work](const shadow::Stamp& by) {
    Transfer transfer(machine, by);
    work(transfer);
    transfer.Finish();
  };
  if (stream != nullptr || !lock.held_tasks().is_host_ahead()) {
    lock.Submit(api, stream, run);
    return KSAN_OK;
  }
  // The history keeps no host call, since all later work comes after it. Held work does not, so
  // this one is made a task that the host waits for.
  void* own_handle = machine.streams().CreateStream(HostLock::context());
  Stream& own = *lock.FindStream(own_handle);
  run(machine.BeginCall(api, HostLock::device(), &own));
  machine.shadow().tasks().HostWaitedFor(own.clock);
  machine.streams().DestroyStream(own_handle);
  return KSAN_OK;
}

// Lengths beyond any memory are cut, so that sums with addresses do not wrap.
uint64_t Bounded(uint64_t size) { return std::min<uint64_t>(size, KSAN_GM_WINDOW_SIZE); }

KsanStatus Allocate(const char* api, uint64_t size, uint64_t padded_size, void* host,
                    void** address) {
  const HostLock lock;
  Machine& machine = lock.machine();
  machine.NoteMemoryCall();
  const uint64_t room = machine.chip().memory_size[KSAN_GM] - machine.memory().allocated_bytes();
  Allocation* allocation =
      size <= padded_size && padded_size <= room
          ? machine.memory().Allocate(size, padded_size, static_cast<std::byte*>(host))
          : nullptr;
  if (allocation == nullptr) {
    return KSAN_OUT_OF_MEMORY;
  }
  allocation->region.allocated = machine.BeginCall(api, HostLock::device(), nullptr);
  machine.shadow().Allocated(allocation->region);
  if (host == nullptr) {
    lock.exit_duties().NoteAllocated(allocation->region.bytes.begin);
  }
  *address = reinterpret_cast<void*>(allocation->region.bytes.begin);
  return KSAN_OK;
}

}  // namespace
}  // namespace ksan::runtime

using namespace ksan::runtime;

KsanStatus ksan_allocate(uint64_t size, uint64_t padded_size, void** address) {
  return Allocate("aclrtMalloc", size, padded_size, nullptr, address);
}

KsanStatus ksan_map_host(void* host, uint64_t size, void** address) {
  return Allocate("aclrtHostRegister", size, size, host, address);
}

KsanStatus ksan_free(void* pointer) {
  const HostLock lock;
  Machine& machine = lock.machine();
  machine.NoteMemoryCall();
  const auto by = lock.BeginAfterHeldTasks("aclrtFree");
  const auto address = reinterpret_cast<uint64_t>(pointer);
  Allocation* allocation = machine.memory().Find(address);
  const auto* region = allocation != nullptr ? &allocation->region : nullptr;
  if (region == nullptr || region->is_freed || region->is_shared_with_host ||
      region->bytes.begin != address) {
    machine.ReportIllegalFree(by, address);
    return KSAN_INVALID_ARGUMENT;
  }
  lock.exit_duties().NoteFreed(address);
  machine.Free(*allocation, by);
  return KSAN_OK;
}

KsanStatus ksan_unmap_host(void* host) {
  const HostLock lock;
  Machine& machine = lock.machine();
  Allocation* allocation = machine.memory().FindMapped(host);
  if (allocation == nullptr) {
    return KSAN_INVALID_ARGUMENT;
  }
  machine.Free(*allocation, lock.BeginAfterHeldTasks("aclrtHostUnregister"));
  return KSAN_OK;
}

uint64_t ksan_allocated_bytes() { return HostLock().machine().memory().allocated_bytes(); }

int ksan_is_device_address(const void* address) {
  return GlobalMemory::Holds(reinterpret_cast<uint64_t>(address)) ? 1 : 0;
}

KsanStatus ksan_copy(const char* api, const KsanCopy* given, void* stream) {
  const KsanCopy copy = *given;
  const auto source = reinterpret_cast<uint64_t>(copy.source);
  const auto target = reinterpret_cast<uint64_t>(copy.destination);
  const uint64_t width = Bounded(copy.width);
  return RunTransfer(api, stream, [=](Transfer& transfer) {
    const std::byte* from =
        transfer.Open(Footprint::Strided(source, width, copy.rows, copy.source_pitch), Mode::kRead);
    std::byte* to = transfer.Open(
        Footprint::Strided(target, width, copy.rows, copy.destination_pitch), Mode::kWrite);
    transfer.Trace([&](ksan::shadow::Flow& flow) {
      for (uint64_t row = 0; row < copy.rows; ++row) {
        constexpr auto kGm = ksan::shadow::Space::kGm;
        flow.Move(Bytes(kGm, target + row * copy.destination_pitch, width),
                  Bytes(kGm, source + row * copy.source_pitch, width));
      }
    });
    for (uint64_t row = 0; row < copy.rows && from != nullptr && to != nullptr; ++row) {
      std::memmove(to + row * copy.destination_pitch, from + row * copy.source_pitch, width);
    }
  });
}

KsanStatus ksan_fill(const char* api, void* destination, uint8_t value, uint64_t size,
                     void* stream) {
  return RunTransfer(api, stream, [=](Transfer& transfer) {
    const auto bytes = Footprint::Dense(reinterpret_cast<uint64_t>(destination), Bounded(size));
    if (std::byte* to = transfer.Open(bytes, Mode::kWrite)) {
      std::memset(to, value, bytes.length);
    }
  });
}
