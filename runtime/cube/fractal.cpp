#include "runtime/cube/fractal.h"

#include <fmt/format.h>

#include "runtime/abi/diagnostics.h"

namespace ksan::runtime {
namespace {

using shadow::Footprint;
using shadow::Space;

// Leaves the steps that cannot be joined at the front, and returns their number.
size_t Simplify(uint64_t& length, std::span<Step> steps) {
  std::ranges::sort(steps, {}, &Step::stride);
  size_t kept = 0;
  for (Step& place : steps) {
    const Step step = std::exchange(place, {});
    if (step.count == 1) {
      continue;
    }
    if (kept == 0 && step.stride <= length) {
      length += (step.count - 1) * step.stride;
    } else if (kept != 0 && step.stride == steps[kept - 1].stride * steps[kept - 1].count) {
      steps[kept - 1].count *= step.count;
    } else {
      steps[kept++] = step;
    }
  }
  return kept;
}

}  // namespace

uint32_t AlignmentIn(Space space) {
  switch (space) {
    case Space::kGm:
      return 1;
    case Space::kL0A:
    case Space::kL0B:
      return kFractalBytes;
    case Space::kL0C:
    case Space::kBt:
      return 64;
    case Space::kFb:
      return 128;
    default:
      return kBlockBytes;
  }
}

Footprint Grid(uint64_t address, uint64_t length, Step first, Step second) {
  std::array steps = {first, second};
  Simplify(length, steps);
  return {address, length, steps[0].count, steps[0].stride, steps[1].count, steps[1].stride};
}

Footprint Grid(Execution& execution, uint64_t address, uint64_t length, Step first, Step second,
               Step third) {
  constexpr uint64_t kMostPieces = 1 << 20;  // Far more than any on-chip memory has blocks.
  std::array steps = {first, second, third};
  const bool fits_descriptor = Simplify(length, steps) < steps.size();
  const Footprint plane = Grid(address, length, steps[0], steps[1]);
  if (fits_descriptor) {
    return plane;
  }
  const auto [planes, stride] = steps[2];
  if (plane.bursts * plane.repeats * planes > kMostPieces) {
    return Footprint::Dense(address, plane.Hull().size() + (planes - 1) * stride);
  }
  const std::vector<shadow::Range> pieces = plane.Ranges();
  const std::span<shadow::Range> ranges = execution.Scratch(pieces.size() * planes);
  for (size_t i = 0; i < ranges.size(); ++i) {
    const shadow::Range piece = pieces[i % pieces.size()];
    const uint64_t offset = i / pieces.size() * stride;
    ranges[i] = {piece.begin + offset, piece.end + offset};
  }
  return Footprint::Scattered(address, ranges);
}

void CheckNoOverlap(Execution& execution, const Footprint& destination, uint64_t bytes) {
  uint64_t room = destination.Hull().size();
  if (destination.scattered.empty()) {
    room = std::min(room, destination.length * destination.bursts * destination.repeats);
  }
  if (room < bytes) {
    execution.InvalidParameter("the strides make parts of the destination overlap");
  }
}

void CheckRange(const char* parameter, int64_t value, int64_t min, int64_t max) {
  if (value < min || value > max) {
    ksan_out_of_range(parameter, value, min, max);
  }
}

void CheckMultiple(Core& core, const char* parameter, uint64_t value, uint64_t unit) {
  if (value % unit != 0) {
    core.InvalidParameter(fmt::format("{} is {}, not a multiple of {}", parameter, value, unit));
  }
}

void CheckUnitFlag(Core& core, uint32_t unit_flag) {
  if (unit_flag == 1 || unit_flag > 3) {
    core.InvalidParameter(fmt::format("unitFlag is {}, not 0, 2 or 3", unit_flag));
  }
}

std::shared_ptr<std::vector<uint8_t>> SparseIndicesOf(Core& core) {
  auto& indices = core.modes().cube.sparse_indices;
  if (indices == nullptr) {
    indices = std::make_shared<std::vector<uint8_t>>(core.memory(Space::kL0B).region->bytes.size() /
                                                     kSparseIndicesPerByte);
  }
  return indices;
}

}  // namespace ksan::runtime
