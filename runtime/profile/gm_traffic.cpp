#include "runtime/profile/gm_traffic.h"

namespace ksan::runtime::profiling {
namespace {

constexpr uint64_t kLineBytes = 512;
constexpr uint64_t kWordBits = 64;

}  // namespace

void GmTraffic::Add(uint32_t core, const shadow::Footprint& footprint, uint64_t bytes) {
  bytes_ += bytes;
  bytes_by_core_[core] += bytes;
  footprint.ForEachRange([&](shadow::Range range) {
    const uint64_t end = (range.end + kLineBytes - 1) / kLineBytes;
    for (uint64_t line = range.begin / kLineBytes; line < end;) {
      const uint64_t count = std::min(end - line, kWordBits - line % kWordBits);
      const uint64_t lines = shadow::LaneMask::First(count).low << line % kWordBits;
      uint64_t& word = touched_[line / kWordBits];
      touched_lines_ += std::popcount(lines & ~word);
      word |= lines;
      line += count;
    }
  });
}

double GmTraffic::CyclesPerByte(const Costs& costs, double scale) const {
  uint64_t busiest = 1;
  for (const auto& [core, bytes] : bytes_by_core_) {
    busiest = std::max(busiest, bytes);
  }
  const uint64_t missed = std::min(bytes_, touched_lines_ * kLineBytes);
  return costs.SharedGmCycles(bytes_, missed) * scale / busiest;
}

}  // namespace ksan::runtime::profiling
