// The C interface that the vendor's headers are made to call.
#include "runtime/abi/vendor.h"
#include "runtime/core/core.h"

namespace ksan::runtime {
namespace {

// The top half of a made handle, which no address has. The bottom half is its buffer.
constexpr uint64_t kMadeHandle = 0xb0ffe400;

struct Binding {
  const void* handle;
  uint32_t buffer;
  // A pipe that is reset uses its records anew, while tensors of the old buffers live on.
  uint32_t earlier;
};

// It starts each block as zeros.
struct VendorState {
  // A pipe has 64 records. When the table is crowded, a buffer is forgotten and goes unchecked.
  static constexpr size_t kSlots = 512;
  static constexpr size_t kProbes = 16;

  Binding& SlotOf(const void* handle) {
    const size_t home = reinterpret_cast<uintptr_t>(handle) / 8;
    for (size_t i = 0; i < kProbes; ++i) {
      Binding& slot = bindings[(home + i) % kSlots];
      if (slot.handle == handle || slot.handle == nullptr) {
        return slot;
      }
    }
    return bindings[home % kSlots];
  }

  Binding Find(const void* handle) {
    const auto bits = reinterpret_cast<uint64_t>(handle);
    if (bits >> 32 == kMadeHandle) {
      return {handle, static_cast<uint32_t>(bits), 0};
    }
    const Binding& slot = SlotOf(handle);
    return slot.handle == handle ? slot : Binding{};
  }

  std::array<Binding, kSlots> bindings;
  bool caller_is_user;
};

VendorState& StateOf(Core& core) {
  static constexpr char kKey = 0;
  return *static_cast<VendorState*>(core.BlockLocal(&kKey, sizeof(VendorState)));
}

bool Holds(Core& core, uint32_t buffer, uint64_t address) {
  const BufferEntry* entry = core.buffers().Find(buffer);
  return entry != nullptr && (entry->shadow.bytes.begin == address ||
                              entry->shadow.bytes.Contains({address, address + 1}));
}

}  // namespace
}  // namespace ksan::runtime

using namespace ksan::runtime;

void ksan_vendor_bind(const void* handle, uint32_t buffer) {
  Binding& slot = StateOf(Core::Current()).SlotOf(handle);
  if (slot.handle != handle || buffer == 0) {
    slot = {handle, buffer, slot.handle == handle && slot.buffer != 0 ? slot.buffer : 0};
  } else if (slot.buffer != buffer) {
    slot = {handle, buffer, slot.buffer != 0 ? slot.buffer : slot.earlier};
  }
}

uint32_t ksan_vendor_buffer(const void* handle) {
  return StateOf(Core::Current()).Find(handle).buffer;
}

void* ksan_vendor_make_handle(uint32_t buffer) {
  return reinterpret_cast<void*>(kMadeHandle << 32 | buffer);
}

void* ksan_vendor_check_handle(void* handle, uint32_t address) {
  Core& core = Core::Current();
  const uint32_t buffer = StateOf(core).Find(handle).buffer;
  return buffer == 0 || Holds(core, buffer, address) ? handle : nullptr;
}

void ksan_vendor_note_caller(int is_user) {
  StateOf(Core::Current()).caller_is_user = is_user != 0;
}

int ksan_vendor_caller_is_user() { return StateOf(Core::Current()).caller_is_user ? 1 : 0; }

void ksan_view_global(KsanGlobalTensor* view, uint64_t address, uint64_t origin) {
  // Code that sets a tensor's address by hand gives it no origin.
  *view = {address, origin, origin != 0 || address >= KSAN_GM_WINDOW_BEGIN ? 1U : 0U};
}

void ksan_view_local(KsanLocalTensor* view, uint32_t address, const void* handle) {
  Core& core = Core::Current();
  const Binding binding = StateOf(core).Find(handle);
  const bool is_old = binding.buffer != 0 && !Holds(core, binding.buffer, address) &&
                      Holds(core, binding.earlier, address);
  const uint32_t buffer = is_old ? binding.earlier : binding.buffer;
  const BufferEntry* entry = core.buffers().Find(buffer);
  *view = {address, 0, buffer, entry != nullptr ? entry->space : uint32_t{KSAN_UB}};
}
