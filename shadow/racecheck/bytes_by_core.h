// A set of GM bytes for each core of a launch.
#pragma once

#include <unordered_map>
#include <variant>

#include "shadow/range_map.h"

namespace ksan::shadow {

class BytesByCore {
 public:
  void Clear() { bytes_.clear(); }
  void Add(uint32_t core, Range bytes) { bytes_[core].Assign(bytes, {}); }

  bool Overlaps(uint32_t core, Range bytes) const {
    const auto own = bytes_.find(core);
    return own != bytes_.end() && own->second.Overlaps(bytes);
  }

 private:
  std::unordered_map<uint32_t, RangeMap<std::monostate>> bytes_;
};

}  // namespace ksan::shadow
