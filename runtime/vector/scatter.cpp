// Scatter, which dav-3510 has.
#include <fmt/format.h>

#include <vector>

#include "runtime/abi/dav3510.h"
#include "runtime/numeric/types.h"
#include "runtime/vector/computation.h"
#include "runtime/vector/rearranging.h"

namespace ksan::runtime {
namespace {

using shadow::Footprint;
using shadow::Range;
using shadow::Space;

struct Lane {
  shadow::Bits value;
  shadow::Bits index;
  uint32_t offset;
};

void Scatter(Execution& execution, const KsanGather& call, const VectorLanes& lanes) {
  const uint32_t size = call.lane_bytes;
  const VectorOperand source(call.dst, size * 8);
  const VectorOperand indices({call.offsets, 1, lanes.per_repeat * 4 / kBlockBytes}, 32);
  const Footprint read = source.FootprintOf(lanes);
  const std::byte* from = execution.Read(Space::kUb, read, kBlockBytes);
  const std::byte* offsets = execution.Read(Space::kUb, indices.FootprintOf(lanes), kBlockBytes);
  std::vector<Lane> moves;
  const auto collect = [&](uint64_t repeat, uint64_t first, uint64_t count) {
    for (uint64_t lane = first; lane < first + count; ++lane) {
      moves.push_back({source.BitsOf(repeat, lane, 1), indices.BitsOf(repeat, lane, 1),
                       Load<uint32_t>(offsets + indices.Offset(repeat, lane))});
    }
  };
  ForEachRun(lanes, collect, source, indices);

  const std::span<Range> pieces = execution.Scratch(moves.size());
  std::ranges::transform(moves, pieces.begin(), [&](const Lane& lane) {
    return Range{call.base + lane.offset, call.base + lane.offset + size};
  });
  const Footprint written = Joined(call.base, pieces);
  uint64_t distinct_bytes = 0;
  for (const Range range : written.Ranges()) {
    distinct_bytes += range.size();
  }
  const auto odd =
      std::ranges::find_if(moves, [&](const Lane& lane) { return lane.offset % size != 0; });
  // The chip holds the index of an element of 8 or 16 bits in 16 bits.
  const uint32_t largest = size < 4 ? (size << 16) - 1 : UINT32_MAX;
  if (const uint32_t most = std::ranges::max(moves, {}, &Lane::offset).offset; most > largest) {
    execution.InvalidParameter(fmt::format("an offset is {}, outside 0 to {}", most, largest));
  } else if (odd != moves.end()) {
    execution.InvalidParameter(
        fmt::format("the offset {} is not a multiple of {}", odd->offset, size));
  } else if (distinct_bytes != moves.size() * size) {
    execution.InvalidParameter("two offsets are the same, so the result is unpredictable");
  }
  std::byte* to = execution.Write(Space::kUb, written, size);
  CheckApart(execution, written, read);
  execution.Trace([&](shadow::Flow& flow) {
    for (const Lane& lane : moves) {
      flow.Steer(lane.index);
      flow.Move(shadow::Bytes(Space::kUb, call.base + lane.offset, size), lane.value);
    }
  });
  for (const Lane& lane : moves) {
    std::memmove(to + lane.offset, from + (lane.value.first / 8 - source.address), size);
  }
}

}  // namespace

KSAN_API void ksan_scatter(const KsanGather* call) {
  Core& core = Core::Current();
  const auto lanes =
      VectorLanes::From(core.modes().mask, call->repeats, std::max(call->lane_bytes * 8, 16U));
  if (lanes.count() != 0) {
    core.Issue(Pipe::kV, "vscatter", [call = *call, lanes](Execution& execution) {
      execution.Count([&] { return Rearrangement(call.lane_bytes, lanes.count(), lanes.repeats); });
      Scatter(execution, call, lanes);
    });
  }
}

}  // namespace ksan::runtime
