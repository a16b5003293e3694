// The C interface to bounds inside an allocation.
#include "runtime/host/extent_calls.h"

#include <utility>

#include "runtime/abi/extents.h"
#include "runtime/host/process.h"

namespace ksan::runtime {
namespace {

// A pointer, since static objects can launch after the thread's own have been destroyed.
thread_local std::vector<shadow::Tensor>* declared = nullptr;

shadow::Range BytesAt(const void* address, uint64_t size) {
  const auto begin = reinterpret_cast<uint64_t>(address);
  return {begin, begin + std::min<uint64_t>(size, KSAN_GM_WINDOW_SIZE)};
}

class PoolCall {
 public:
  PoolCall(const char* api, const void* address)
      : by_(lock_.BeginAfterHeldTasks(api)), address_(reinterpret_cast<uint64_t>(address)) {
    Allocation* allocation = lock_.machine().memory().Find(address_);
    region_ = allocation != nullptr ? &allocation->region : nullptr;
  }

  // Null, after a report, unless the bytes are in an allocation.
  shadow::Partition* Holding(shadow::Range bytes) const {
    if (region_ != nullptr && region_->valid().Contains(bytes)) {
      return &region_->partition;
    }
    ReportInvalid("the range does not lie inside one allocation of device memory");
    return nullptr;
  }

  shadow::Partition* partition() const {
    return region_ != nullptr ? &region_->partition : nullptr;
  }

  shadow::PoolPart* OpenPart() const {
    shadow::PoolPart* part = region_ != nullptr ? partition()->PartStartingAt(address_) : nullptr;
    return part != nullptr && part->is_open ? part : nullptr;
  }

  void ReportInvalid(const char* why) const {
    if (shadow().tools().memcheck) {
      shadow().findings().AddAlways({.kind = report::Kind::kInvalidParameter,
                                     .sites = {shadow().findings().SiteOf(by_)},
                                     .notes = {{why}}});
    }
  }

  void ReportIllegalFree() const { lock_.machine().ReportIllegalFree(by_, address_); }

  shadow::PlaceId place() const { return by_.place; }

 private:
  shadow::Shadow& shadow() const { return lock_.machine().shadow(); }

  const HostLock lock_;
  const shadow::Stamp by_;
  const uint64_t address_;
  shadow::Region* region_;
};

}  // namespace

std::vector<shadow::Tensor> TakeDeclaredTensors() {
  const std::unique_ptr<std::vector<shadow::Tensor>> tensors(std::exchange(declared, nullptr));
  return tensors != nullptr ? std::move(*tensors) : std::vector<shadow::Tensor>();
}

DeclaredTensors::DeclaredTensors(GlobalMemory& memory, std::vector<shadow::Tensor> tensors) {
  for (shadow::Tensor& tensor : tensors) {
    if (Allocation* allocation = memory.Find(tensor.bytes.begin)) {
      shadow::Region& region = allocation->region;
      if (tensor.bytes ==
          shadow::Range{region.bytes.begin, region.bytes.begin + region.requested}) {
        region.name = tensor.name;
      }
      region.partition.AddTensor(std::move(tensor));
      partitions_.push_back(&region.partition);
    }
  }
}

DeclaredTensors::~DeclaredTensors() {
  for (shadow::Partition* partition : partitions_) {
    partition->ClearTensors();
  }
}

}  // namespace ksan::runtime

using namespace ksan::runtime;

void ksan_declare_extents(const KsanExtent* extents, size_t count) {
  delete std::exchange(declared, new std::vector<ksan::shadow::Tensor>);
  for (const KsanExtent& extent : std::span(extents, count)) {
    declared->push_back({BytesAt(extent.address, extent.size), extent.name});
  }
}

void ksan_pool_register(const char* api, const void* address, uint64_t size) {
  const PoolCall call(api, address);
  if (auto* partition = call.Holding(BytesAt(address, size))) {
    partition->AddPool(BytesAt(address, size));
  }
}

void ksan_pool_unregister(const char* api, const void* address) {
  const PoolCall call(api, address);
  if (call.partition() == nullptr ||
      !call.partition()->RemovePool(reinterpret_cast<uint64_t>(address))) {
    call.ReportInvalid("no memory pool is registered at this address");
  }
}

void ksan_pool_open_part(const char* api, const void* address, uint64_t size) {
  const PoolCall call(api, address);
  if (auto* partition = size != 0 ? call.Holding(BytesAt(address, size)) : nullptr) {
    partition->OpenPart(BytesAt(address, size), call.place());
  }
}

void ksan_pool_close_part(const char* api, const void* address) {
  const PoolCall call(api, address);
  if (auto* part = call.OpenPart()) {
    part->is_open = false;
    part->closed = call.place();
  } else {
    call.ReportIllegalFree();
  }
}

void ksan_pool_permit(const char* api, const void* address, uint32_t permissions) {
  const PoolCall call(api, address);
  auto* part = call.OpenPart();
  if (part == nullptr) {
    call.ReportInvalid("no part of a memory pool is registered at this address");
    return;
  }
  part->is_readable = (permissions & KSAN_PERMIT_READ) != 0;
  part->is_writable = (permissions & KSAN_PERMIT_WRITE) != 0;
  part->only_device = (permissions & KSAN_PERMIT_OTHER_DEVICES) == 0
                          ? std::optional(HostLock::device())
                          : std::nullopt;
}
