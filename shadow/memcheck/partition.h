// Bounds inside one GM allocation: an operator's tensors, and the parts of a memory pool.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "shadow/range_map.h"
#include "shadow/stamp.h"

namespace ksan::shadow {

struct Tensor {
  Range bytes;
  std::string name;
};

struct PoolPart {
  Range bytes;
  PlaceId opened = 0;
  PlaceId closed = 0;
  bool is_open = true;
  bool is_readable = true;
  bool is_writable = true;
  std::optional<int32_t> only_device;

  bool Permits(Mode mode, int32_t device) const {
    return is_open && (mode == Mode::kRead ? is_readable : is_writable) &&
           only_device.value_or(device) == device;
  }
};

class Partition {
 public:
  bool empty() const { return tensors_.empty() && pooled_.empty(); }

  void AddTensor(Tensor tensor) { tensors_.push_back(std::move(tensor)); }
  void ClearTensors() { tensors_.clear(); }
  const std::vector<Tensor>& tensors() const { return tensors_; }
  // The one that holds `origin` and reaches furthest, or else the nearest.
  const Tensor* TensorAt(uint64_t origin) const;

  void AddPool(Range bytes);
  bool RemovePool(uint64_t address);
  void OpenPart(Range bytes, PlaceId place);
  PoolPart* PartStartingAt(uint64_t address);
  // Open or closed.
  const PoolPart* PartAt(uint64_t address) const;
  template <typename Visit>
  void ForEachPart(Range bytes, Visit&& visit) const {
    for (auto part = parts_.upper_bound(bytes.begin);
         part != parts_.end() && part->second.bytes.begin < bytes.end; ++part) {
      visit(part->second);
    }
  }
  const RangeMap<std::monostate>& pooled() const { return pooled_; }

 private:
  void DropParts(Range bytes);

  std::vector<Tensor> tensors_;  // Of the running launch.
  std::map<uint64_t, Range> pools_;
  std::map<uint64_t, PoolPart> parts_;  // By their ends. They never overlap.
  RangeMap<std::monostate> pooled_;     // What only an open part makes accessible.
};

}  // namespace ksan::shadow
