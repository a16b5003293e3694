#include "runtime/device/global_memory.h"

namespace ksan::runtime {
namespace {

// As far as a 32-bit index into floats can wrap.
constexpr uint64_t kWideMargin = uint64_t{16} << 30;
constexpr uint64_t kHugePage = 2 << 20;

}  // namespace

GlobalMemory::GlobalMemory() {
  // Keeps other mappings out. The kernel puts none there unasked, so a refusal does no harm.
  [[maybe_unused]] const void* window =
      mmap(reinterpret_cast<void*>(KSAN_GM_WINDOW_BEGIN), KSAN_GM_WINDOW_SIZE, PROT_NONE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0);
}

shadow::Range GlobalMemory::TakeGranules(uint64_t count) {
  uint64_t begin = next_granule_;
  uint64_t end = begin;
  for (uint64_t looked_at = 0; end - begin < count; ++looked_at) {
    if (looked_at > kGranules + count) {
      return {};
    }
    if (end == kGranules) {
      begin = end = 0;
    } else if (const Allocation* holder = Slots()[end++]; holder && !holder->region.is_freed) {
      begin = end;
    }
  }
  for (uint64_t granule = begin; granule < end; ++granule) {
    if (const Allocation* evicted = Slots()[granule]) {
      const shadow::Range granules = evicted->granules;
      std::fill(Slots() + granules.begin, Slots() + granules.end, nullptr);
      allocations_.erase(granules.begin);
    }
  }
  next_granule_ = end;
  return {begin, end};
}

Allocation* GlobalMemory::Allocate(uint64_t size, uint64_t padded_size, std::byte* host) {
  Mapping pages = host == nullptr ? Mapping(padded_size) : Mapping();
  if (host == nullptr && pages.data() == nullptr) {
    return nullptr;
  }
  if (host == nullptr && padded_size >= kHugePage) {
    madvise(pages.data(), padded_size, MADV_HUGEPAGE);
  }
  // Margins narrow once there are many allocations, so that the window has room for more.
  uint64_t margin = 0;
  shadow::Range granules;
  for (const uint64_t tried : {kWideMargin, kGranule / 4}) {
    if (granules.empty() && (tried < kWideMargin || live_granules_ < kGranules / 4)) {
      margin = tried;
      granules = TakeGranules((padded_size + 2 * margin + kGranule - 1) / kGranule);
    }
  }
  if (granules.empty()) {
    return nullptr;
  }
  const uint64_t address = KSAN_GM_WINDOW_BEGIN + granules.begin * kGranule + margin;
  auto& allocation = allocations_[granules.begin];
  allocation = std::make_unique<Allocation>(
      Allocation{.region = {shadow::Space::kGm, {address, address + padded_size}, size},
                 .granules = granules,
                 .data = host != nullptr ? host : pages.data(),
                 .pages = std::move(pages)});
  allocation->region.is_shared_with_host = host != nullptr;
  std::fill(Slots() + granules.begin, Slots() + granules.end, allocation.get());
  live_granules_ += granules.size();
  allocated_bytes_ += host == nullptr ? padded_size : 0;
  return allocation.get();
}

void GlobalMemory::Release(Allocation& allocation) {
  live_granules_ -= allocation.granules.size();
  allocated_bytes_ -= allocation.region.is_shared_with_host ? 0 : allocation.region.bytes.size();
  allocation.pages = {};
  allocation.data = nullptr;
}

Allocation* GlobalMemory::FindMapped(const void* host) const {
  Allocation* found = nullptr;
  ForEachLive([&](Allocation& allocation) {
    if (allocation.region.is_shared_with_host && allocation.data == host) {
      found = &allocation;
    }
  });
  return found;
}

}  // namespace ksan::runtime
