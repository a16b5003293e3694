// GM: allocations, and the device addresses that they are known by.
//
// A raw pointer does not say which allocation it came from, so allocations lie far apart, and an
// address belongs to the one whose slot it is in. A freed slot is kept until the window has gone
// round. The contents live elsewhere, so that host code that follows a device pointer faults.
#pragma once

#include <map>
#include <memory>

#include "runtime/abi/compiler.h"
#include "runtime/device/mapping.h"
#include "shadow/event.h"

namespace ksan::runtime {

struct Allocation {
  std::byte* At(uint64_t address) const { return data + (address - region.bytes.begin); }

  shadow::Region region;
  shadow::Range granules;
  std::byte* data = nullptr;
  Mapping pages;  // Holds `data`, unless that is the host's.
};

class GlobalMemory {
 public:
  GlobalMemory();

  static bool Holds(uint64_t address) {
    return address - KSAN_GM_WINDOW_BEGIN < KSAN_GM_WINDOW_SIZE;
  }

  // Uses `host` for the contents unless it is null. Returns null if there is no room.
  Allocation* Allocate(uint64_t size, uint64_t padded_size, std::byte* host);
  void Release(Allocation& allocation);

  // The allocation, live or freed, whose slot holds the address.
  Allocation* Find(uint64_t address) const {
    return Holds(address) ? Slots()[(address - KSAN_GM_WINDOW_BEGIN) / kGranule] : nullptr;
  }
  Allocation* FindMapped(const void* host) const;

  uint64_t allocated_bytes() const { return allocated_bytes_; }

  template <typename Visit>
  void ForEachLive(Visit&& visit) const {
    for (const auto& [first_granule, allocation] : allocations_) {
      if (!allocation->region.is_freed) {
        visit(*allocation);
      }
    }
  }

 private:
  static constexpr uint64_t kGranule = uint64_t{1} << 28;
  static constexpr uint64_t kGranules = KSAN_GM_WINDOW_SIZE / kGranule;

  Allocation** Slots() const { return reinterpret_cast<Allocation**>(slots_.data()); }
  // Finds `count` granules that no live allocation has, and evicts the freed ones there.
  shadow::Range TakeGranules(uint64_t count);

  Mapping slots_{kGranules * sizeof(void*)};
  std::map<uint64_t, std::unique_ptr<Allocation>> allocations_;
  uint64_t next_granule_ = 0;
  uint64_t live_granules_ = 0;
  uint64_t allocated_bytes_ = 0;
};

}  // namespace ksan::runtime
