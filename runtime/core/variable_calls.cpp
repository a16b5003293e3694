// The C interface to variables in a core's own memories.
#include <array>

#include "runtime/abi/variables.h"
#include "runtime/core/core.h"

namespace {

// By KsanSpace.
constexpr std::array<uint64_t, 8> kAlignments{1, 32, 32, 512, 512, 1024, 64, 128};

struct Placement {
  uint64_t address;
  bool is_made;
};

template <typename T>
T& OfBlock(ksan::runtime::Core& core, const void* key) {
  return *static_cast<T*>(core.BlockLocal(key, sizeof(T)));
}

}  // namespace

uint64_t ksan_place_variable(const void* key, uint32_t space, uint64_t size) {
  auto& core = ksan::runtime::Core::Current();
  auto& placement = OfBlock<Placement>(core, key);
  if (!placement.is_made) {
    const uint64_t alignment = kAlignments.at(space);
    uint64_t& end = OfBlock<uint64_t>(core, &kAlignments[space]);
    placement = {(end + alignment - 1) / alignment * alignment, true};
    end = placement.address + size;
    ksan_buffer_create(KSAN_VARIABLE, space, placement.address, size);
  }
  return placement.address;
}
