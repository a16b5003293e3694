#include "shadow/memcheck/partition.h"

namespace ksan::shadow {

const Tensor* Partition::TensorAt(uint64_t origin) const {
  const auto rank = [origin](const Tensor& tensor) {
    const bool is_above = tensor.bytes.begin > origin;
    return std::pair(!is_above, is_above ? UINT64_MAX - tensor.bytes.begin : tensor.bytes.end);
  };
  return tensors_.empty() ? nullptr : &*std::ranges::max_element(tensors_, {}, rank);
}

void Partition::AddPool(Range bytes) {
  DropParts(bytes);
  pools_[bytes.begin] = bytes;
  pooled_.Assign(bytes, {});
}

bool Partition::RemovePool(uint64_t address) {
  const auto pool = pools_.extract(address);
  if (pool) {
    DropParts(pool.mapped());
    pooled_.Erase(pool.mapped());
  }
  return !pool.empty();
}

void Partition::OpenPart(Range bytes, PlaceId place) {
  DropParts(bytes);
  parts_[bytes.end] = {.bytes = bytes, .opened = place};
  pooled_.Assign(bytes, {});
}

PoolPart* Partition::PartStartingAt(uint64_t address) {
  const auto part = parts_.upper_bound(address);
  return part != parts_.end() && part->second.bytes.begin == address ? &part->second : nullptr;
}

const PoolPart* Partition::PartAt(uint64_t address) const {
  const auto part = parts_.upper_bound(address);
  return part != parts_.end() && part->second.bytes.begin <= address ? &part->second : nullptr;
}

void Partition::DropParts(Range bytes) {
  auto part = parts_.upper_bound(bytes.begin);
  while (part != parts_.end() && part->second.bytes.begin < bytes.end) {
    // Outside a pool, only the part itself was guarded.
    const auto pool = pools_.upper_bound(part->second.bytes.begin);
    if (pool == pools_.begin() || !std::prev(pool)->second.Contains(part->second.bytes)) {
      pooled_.Erase(part->second.bytes);
    }
    part = parts_.erase(part);
  }
}

}  // namespace ksan::shadow
