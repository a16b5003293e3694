#include "runtime/device/safe_views.h"

#include <cstring>

namespace ksan::runtime {
namespace {

constexpr uint64_t kMostPieces = 1 << 22;
constexpr uint64_t kMostBytesOutside = 256 << 20;
constexpr int kPoison = 0xff;  // Not a number in every float format.

}  // namespace

std::byte* SafeViews::Open(shadow::Operand& operand, std::byte* memory) {
  shadow::Footprint& footprint = operand.footprint;
  if (footprint.repeats * footprint.bursts > kMostPieces) {
    footprint = shadow::Footprint::Dense(footprint.address, operand.hull.end - footprint.address);
    return nullptr;
  }
  const shadow::Range valid = operand.region != nullptr ? operand.region->valid() : shadow::Range{};
  const std::vector<shadow::Range> ranges = footprint.Ranges();
  uint64_t bytes = 0;
  for (const shadow::Range range : ranges) {
    bytes += range.size();
  }
  if (bytes > valid.size() + kMostBytesOutside) {
    return nullptr;
  }
  View view{Mapping(operand.hull.end - footprint.address + 1),
            footprint.address,
            {},
            memory,
            valid.begin};
  if (view.copy.data() == nullptr) {
    return nullptr;
  }
  for (const shadow::Range range : ranges) {
    std::memset(view.copy.data() + (range.begin - view.address), kPoison, range.size());
    if (const shadow::Range inside = range.Intersect(valid); !inside.empty()) {
      std::memcpy(view.copy.data() + (inside.begin - view.address),
                  memory + (inside.begin - valid.begin), inside.size());
      if (operand.mode != shadow::Mode::kRead) {
        view.written.push_back(inside);
      }
    }
  }
  return views_.emplace_back(std::move(view)).copy.data();
}

void SafeViews::WriteBack() {
  for (const View& view : views_) {
    for (const shadow::Range range : view.written) {
      std::memcpy(view.memory + (range.begin - view.memory_address),
                  view.copy.data() + (range.begin - view.address), range.size());
    }
  }
  views_.clear();
}

}  // namespace ksan::runtime
