#include "runtime/vector/rearranging.h"

#include "runtime/schedule/core_schedule.h"

#include <fmt/format.h>

namespace ksan::runtime {

using shadow::Footprint;
using shadow::Range;

Footprint Joined(uint64_t address, std::span<Range> pieces) {
  const Range hull = Footprint::Scattered(address, pieces).Hull();
  if (hull.empty() || !kAddressable.Contains(hull)) {
    return Footprint::Scattered(address, pieces);
  }
  ByteSet bytes(hull);
  std::ranges::for_each(pieces, [&](Range piece) { bytes.Add(piece); });
  size_t count = 0;
  bytes.ForEachRange([&](Range range) { pieces[count++] = range; });
  return count == 1 && hull.begin == address ? Footprint::Dense(address, hull.size())
                                             : Footprint::Scattered(address, pieces.first(count));
}

void CheckApart(Execution& execution, const Footprint& result, const Footprint& source) {
  const Range window = result.Hull().Intersect(source.Hull()).Intersect(kAddressable);
  if (window.empty()) {
    return;
  }
  ByteSet written(window);
  result.ForEachRange([&](Range range) { written.Add(range); });
  bool touches = false;
  source.ForEachRange([&](Range range) { touches |= written.Touches(range); });
  if (touches) {
    execution.InvalidParameter("dst overlaps src, and this call cannot work in place");
  }
}

void ReportCarried(Execution& execution, uint64_t repeat) {
  execution.InvalidParameter(fmt::format("repeat {} reads what an earlier one wrote", repeat));
}

Footprint Rows::FootprintOf(Execution& execution) const {
  constexpr uint64_t kMostBytes = 64 << 20;
  const uint64_t bytes = lanes * operand.lane_bits / 8;
  if (bytes * repeats > kMostBytes) {
    execution.InvalidParameter(
        fmt::format("{} repeat(s) of {} elements are far more than UB holds", repeats, lanes));
    throw Execution::Abandoned{};
  }
  if (operand.block_stride == kBlockBytes || bytes <= kBlockBytes) {
    return Footprint::Strided(operand.address, bytes, repeats, operand.repeat_stride);
  }
  const uint64_t blocks = (bytes + kBlockBytes - 1) / kBlockBytes;
  if (bytes % kBlockBytes == 0) {
    return {operand.address,      kBlockBytes, blocks,
            operand.block_stride, repeats,     operand.repeat_stride};
  }
  const std::span<Range> pieces = execution.Scratch(repeats * blocks);
  size_t count = 0;
  for (uint64_t repeat = 0; repeat < repeats; ++repeat) {
    ForEachRange(repeat, [&](Range range) { pieces[count++] = range; });
  }
  return Joined(operand.address, pieces);
}

uint64_t ReadResultRegister(uint64_t offset) {
  Core& core = Core::Current();
  if (core.schedule() != nullptr) {
    core.schedule()->LetAllGo();
  }
  if (core.pipes().IsBlocked(Pipe::kV)) {
    core.Unsupported("reading a vector result register while PIPE_V waits for a flag");
  }
  return core.ReadRegister(offset, sizeof(uint64_t));
}

}  // namespace ksan::runtime
