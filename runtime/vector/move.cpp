// Copy and Brcb.
#include "runtime/abi/rearrange.h"
#include "runtime/numeric/types.h"
#include "runtime/vector/computation.h"
#include "runtime/vector/lanewise.h"
#include "runtime/vector/rearranging.h"

namespace ksan::runtime {
namespace {

using shadow::Footprint;
using shadow::Space;

void CopyMasked(Execution& execution, const KsanLaneMove& call, const VectorLanes& lanes) {
  const VectorOperand result(call.dst, call.lane_bytes * 8);
  const VectorOperand source(call.src, call.lane_bytes * 8);
  const std::byte* from = execution.Read(Space::kUb, source.FootprintOf(lanes), kBlockBytes);
  std::byte* to = execution.Write(Space::kUb, result.FootprintOf(lanes), kBlockBytes);
  const bool staged = CheckOverlap(execution, lanes, result, source, "src");
  execution.Trace([&](shadow::Flow& flow) {
    const auto trace = [&](uint64_t repeat, uint64_t lane, uint64_t count) {
      flow.Move(result.BitsOf(repeat, lane, count), source.BitsOf(repeat, lane, count));
    };
    ForEachRun(lanes, trace, result, source);
  });
  const auto copy = [&](uint64_t repeat, uint64_t lane, uint64_t count, std::byte* out) {
    std::memmove(out, from + source.Offset(repeat, lane), count * call.lane_bytes);
  };
  ComputeRuns(lanes, staged, to, result, copy, source);
}

void CopyRows(Execution& execution, const KsanLaneMove& call, uint32_t lanes) {
  const Rows result{{call.dst, call.lane_bytes * 8}, lanes, call.repeats};
  const Rows source{{call.src, call.lane_bytes * 8}, lanes, call.repeats};
  const Footprint read = source.FootprintOf(execution);
  const Footprint written = result.FootprintOf(execution);
  const std::byte* from = execution.Read(Space::kUb, read, kBlockBytes);
  std::byte* to = execution.Write(Space::kUb, written, kBlockBytes);
  CheckCarried(
      execution, call.repeats, written, read,
      [&](uint64_t repeat, auto visit) { result.ForEachRange(repeat, visit); },
      [&](uint64_t repeat, auto visit) { source.ForEachRange(repeat, visit); });
  const auto for_each_block = [&](auto visit) {
    for (uint64_t repeat = 0; repeat < call.repeats; ++repeat) {
      source.ForEachBlock([&](uint64_t lane, uint64_t count) { visit(repeat, lane, count); });
    }
  };
  execution.Trace([&](shadow::Flow& flow) {
    for_each_block([&](uint64_t repeat, uint64_t lane, uint64_t count) {
      flow.Move(result.operand.BitsOf(repeat, lane, count),
                source.operand.BitsOf(repeat, lane, count));
    });
  });
  for_each_block([&](uint64_t repeat, uint64_t lane, uint64_t count) {
    std::memmove(to + result.operand.Offset(repeat, lane),
                 from + source.operand.Offset(repeat, lane), count * call.lane_bytes);
  });
}

void Broadcast(Execution& execution, const KsanLaneMove& call) {
  const auto blocks = VectorLanes::Blocks(call.repeats);
  execution.Count([&] {
    return Rearrangement(call.lane_bytes, blocks.count() * kBlockBytes / call.lane_bytes,
                         call.repeats);
  });
  const VectorOperand result(call.dst, kBlockBits);
  const uint64_t size = call.lane_bytes;
  const Footprint read = Footprint::Dense(call.src.address, blocks.count() * size);
  const Footprint written = result.FootprintOf(blocks);
  const std::byte* from = execution.Read(Space::kUb, read, kBlockBytes);
  std::byte* to = execution.Write(Space::kUb, written, kBlockBytes);
  CheckResultStride(execution, blocks, result);
  CheckApart(execution, written, read);
  const auto offset_of = [&](uint64_t i) {
    return result.Offset(i / kRepeatBlocks, i % kRepeatBlocks);
  };
  execution.Trace([&](shadow::Flow& flow) {
    for (uint64_t i = 0; i < blocks.count(); ++i) {
      for (uint64_t at = 0; at < kBlockBytes; at += size) {
        flow.Move(shadow::Bytes(Space::kUb, result.address + offset_of(i) + at, size),
                  shadow::Bytes(Space::kUb, read.address + i * size, size));
      }
    }
  });
  // A repeat reads all its sources before it writes, which PTO's TCI relies on.
  for (uint64_t first = 0; first < blocks.count(); first += kRepeatBlocks) {
    std::array<uint32_t, kRepeatBlocks> words{};
    for (uint64_t i = first; i < first + kRepeatBlocks; ++i) {
      words[i - first] = size == 2 ? Load<uint16_t>(from, i) * 0x10001U : Load<uint32_t>(from, i);
    }
    for (uint64_t i = first; i < first + kRepeatBlocks; ++i) {
      std::array<uint32_t, kBlockBytes / sizeof(uint32_t)> block{};
      block.fill(words[i - first]);
      Store(to + offset_of(i), block);
    }
  }
}

}  // namespace

KSAN_API void ksan_copy_lanes(const KsanLaneMove* call) {
  Core& core = Core::Current();
  const VectorMask mask = core.modes().mask;
  const auto lanes = VectorLanes::From(mask, call->repeats, call->lane_bytes * 8);
  if (call->repeats == 0 || lanes.count() == 0) {
    return;
  }
  core.Issue(Pipe::kV, "vcopy", [call = *call, lanes, mask](Execution& execution) {
    execution.Count([&] {
      const uint64_t rows = mask.counter ? call.repeats : 1;
      return Rearrangement(call.lane_bytes, rows * lanes.count(), rows * lanes.repeats);
    });
    if (mask.counter) {
      CopyRows(execution, call, lanes.count());
    } else {
      CopyMasked(execution, call, lanes);
    }
  });
}

KSAN_API void ksan_broadcast_lanes(const KsanLaneMove* call) {
  if (call->repeats != 0) {
    Core::Current().Issue(Pipe::kV, "vbrcb",
                          [call = *call](Execution& execution) { Broadcast(execution, call); });
  }
}

}  // namespace ksan::runtime
