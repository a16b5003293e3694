// Stand-ins for operands that leave their memory: reads outside give poison, writes are dropped.
#pragma once

#include <vector>

#include "runtime/device/mapping.h"
#include "shadow/event.h"

namespace ksan::runtime {

class SafeViews {
 public:
  // Returns what stands for the footprint's address, or null if the operand is too large to run.
  // `memory` is the host address of the region's first byte. An operand of too many pieces to
  // list is widened to its hull.
  std::byte* Open(shadow::Operand& operand, std::byte* memory);

  // Copies what was written inside the memories back to them.
  void Close() {
    if (!views_.empty()) {
      WriteBack();
    }
  }
  void Discard() { views_.clear(); }
  bool empty() const { return views_.empty(); }

 private:
  struct View {
    Mapping copy;
    uint64_t address;
    std::vector<shadow::Range> written;
    std::byte* memory;
    uint64_t memory_address;
  };

  void WriteBack();

  std::vector<View> views_;
};

}  // namespace ksan::runtime
