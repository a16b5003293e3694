// Arithmetic, logic, conversions and fills.
#include "runtime/abi/elementwise.h"

#include <algorithm>

#include "runtime/abi/diagnostics.h"
#include "runtime/numeric/types.h"
#include "runtime/vector/computation.h"
#include "runtime/vector/lanewise.h"
#include "runtime/vector/packing.h"

namespace ksan::runtime {
namespace {

using shadow::LaneMask;
using shadow::Space;

bool IsBitwise(KsanLaneOp op) {
  return op == KSAN_LANE_AND || op == KSAN_LANE_OR || op == KSAN_LANE_NOT;
}

// Two int4b_t share a byte, so a lane is dropped if its partner is masked off.
VectorLanes WholeBytes(Execution& execution, const VectorLanes& lanes) {
  const auto paired = [](uint64_t bits) { return (bits & bits >> 1 & 0x5555555555555555) * 3; };
  const auto whole = [&](LaneMask mask) { return LaneMask{paired(mask.low), paired(mask.high)}; };
  const VectorLanes kept{lanes.per_repeat, lanes.repeats, whole(lanes.enabled),
                         whole(lanes.last_enabled)};
  if (kept.count() != lanes.count()) {
    execution.InvalidParameter("the count or mask splits a byte of int4b_t, which come in pairs");
  }
  return kept;
}

class Elementwise {
 public:
  Elementwise(const KsanElementwise& call, const VectorMask& mask, const LaneFunction& function)
      : call_(call), mask_(mask), function_(function) {}

  void operator()(Execution& execution) const {
    const auto op = KsanLaneOp(call_.op);
    const uint32_t result_bits = SizeInBits(KsanType(call_.result_type));
    const uint32_t source_bits = SizeInBits(KsanType(call_.source_type));
    auto lanes = VectorLanes::From(mask_, call_.repeats, std::max({result_bits, source_bits, 16U}));
    if (std::min(result_bits, source_bits) < 8) {
      lanes = WholeBytes(execution, lanes);
    }
    execution.Count([&] { return ComputationOf(call_, lanes); });
    const uint64_t lane_count = lanes.count();
    if (lane_count == 0) {
      return;
    }
    // The result stands in for a missing source.
    const VectorOperand result(call_.result, result_bits);
    const auto source = [&](int i) {
      return i < call_.source_count ? VectorOperand(call_.sources[i], source_bits) : result;
    };
    const Sources sources{source(0), source(1)};
    if (AreArrays(lanes, lane_count, result, sources)) {
      RunOnArrays(execution, lanes, lane_count, result, sources);
      return;
    }

    std::array<const std::byte*, 2> from{};
    for (int i = 0; i < call_.source_count; ++i) {
      from[i] = execution.Read(Space::kUb, sources[i].FootprintOf(lanes), kBlockBytes);
    }
    std::byte* to = DeclareResult(execution, result.FootprintOf(lanes));
    std::fill(from.begin() + call_.source_count, from.end(), to);

    CheckResultStride(execution, lanes, result);
    const bool staged = CheckOverlaps(execution, lanes, result, sources);
    if (call_.source_count != 0) {
      execution.Trace([&](shadow::Flow& flow) { Trace(flow, lanes, result, sources); });
    }
    if (!staged && !Accumulates(op) && IsWorthPacking(lanes, result, sources)) {
      ComputePacked(lanes, to, result, from, sources);
      return;
    }
    const auto compute = [&](uint64_t repeat, uint64_t lane, uint64_t count, std::byte* out) {
      function_(out, from[0] + sources[0].Offset(repeat, lane),
                from[1] + sources[1].Offset(repeat, lane), to + result.Offset(repeat, lane), count);
    };
    ComputeRuns(lanes, staged, to, result, compute, sources[0], sources[1]);
  }

 private:
  using Sources = std::array<VectorOperand, 2>;

  // The commonest call by far: each operand is one array, and the result replaces a source lane for
  // lane or lies apart from it. Such a call can break no rule of strides or overlaps.
  static bool AreArrays(const VectorLanes& lanes, uint64_t count, const VectorOperand& result,
                        const Sources& sources) {
    const auto fits = [&](const VectorOperand& source) {
      return source.IsPacked(lanes) &&
             (source.address == result.address
                  ? source.lane_bits == result.lane_bits
                  : !source.ArrayOf(count).Hull().Overlaps(result.ArrayOf(count).Hull()));
    };
    return lanes.is_prefix() && result.IsPacked(lanes) && fits(sources[0]) && fits(sources[1]);
  }

  void RunOnArrays(Execution& execution, const VectorLanes& lanes, uint64_t count,
                   const VectorOperand& result, const Sources& sources) const {
    std::array<const std::byte*, 2> from{};
    for (int i = 0; i < call_.source_count; ++i) {
      from[i] = execution.Read(Space::kUb, sources[i].ArrayOf(count), kBlockBytes);
    }
    std::byte* to = DeclareResult(execution, result.ArrayOf(count));
    if (call_.source_count != 0) {
      execution.Trace([&](shadow::Flow& flow) { Trace(flow, lanes, result, sources); });
    }
    function_(to, call_.source_count > 0 ? from[0] : to, call_.source_count > 1 ? from[1] : to, to,
              count);
  }

  std::byte* DeclareResult(Execution& execution, const shadow::Footprint& written) const {
    return Accumulates(KsanLaneOp(call_.op)) ? execution.Update(Space::kUb, written, kBlockBytes)
                                             : execution.Write(Space::kUb, written, kBlockBytes);
  }

  // Without packing, such operands take a call for each block.
  static bool IsWorthPacking(const VectorLanes& lanes, const VectorOperand& result,
                             const Sources& sources) {
    if (result.block_stride == kBlockBytes && sources[0].block_stride == kBlockBytes &&
        sources[1].block_stride == kBlockBytes) {
      return false;
    }
    const uint32_t bits = lanes.common_prefix() * std::min(result.lane_bits, sources[0].lane_bits);
    return bits != 0 && bits % kBlockBits == 0;
  }

  void ComputePacked(const VectorLanes& lanes, std::byte* to, const VectorOperand& result,
                     const std::array<const std::byte*, 2>& from, const Sources& sources) const {
    constexpr uint64_t kBatchRepeats = 16;
    using Array = std::array<std::byte, kBatchRepeats * kRepeatBits / 8>;
    alignas(64) std::array<Array, 2> arguments;
    alignas(64) Array results;
    const uint64_t used = lanes.common_prefix();
    for (uint64_t first = 0; first < lanes.repeats; first += kBatchRepeats) {
      const uint64_t count = std::min(kBatchRepeats, lanes.repeats - first);
      const auto batch_of = [&](const VectorOperand& operand) {
        return BlockBatch{first, count, used * operand.lane_bits / kBlockBits};
      };
      for (int i = 0; i < call_.source_count; ++i) {
        batch_of(sources[i]).Pack(arguments[i].data(), from[i], sources[i]);
      }
      function_(results.data(), arguments[0].data(), arguments[1].data(), results.data(),
                count * used);
      batch_of(result).Unpack(to, result, results.data());
    }
  }

  // The documented way to reduce across repeats, through the second source.
  bool MayCarryThroughSecondSource() const {
    constexpr std::array kOps{KSAN_LANE_ADD, KSAN_LANE_SUB,      KSAN_LANE_MUL,     KSAN_LANE_MAX,
                              KSAN_LANE_MIN, KSAN_LANE_ADD_RELU, KSAN_LANE_SUB_RELU};
    return std::ranges::count(kOps, call_.op) != 0 && call_.result_type == call_.source_type &&
           call_.source_type != KSAN_I16 &&
           (call_.result.repeat_stride == 0 || call_.sources[1].repeat_stride == 0);
  }

  // An integer less itself is 0, whatever it was. A float may have been a NaN.
  bool ClearsItself() const {
    const auto& [first, second] = call_.sources;
    return call_.op == KSAN_LANE_SUB && call_.source_count == 2 &&
           (call_.source_type == KSAN_I16 || call_.source_type == KSAN_I32) &&
           first.address == second.address && first.block_stride == second.block_stride &&
           first.repeat_stride == second.repeat_stride;
  }

  bool CheckOverlaps(Execution& execution, const VectorLanes& lanes, const VectorOperand& result,
                     const Sources& sources) const {
    bool staged = false;
    for (int i = 0; i < call_.source_count; ++i) {
      const Overlap overlap = FindOverlap(lanes, result, sources[i]);
      if (overlap == Overlap::kNone) {
        continue;
      }
      staged = true;
      const std::string name = call_.source_count == 1 ? "src" : i == 0 ? "src0" : "src1";
      if (Accumulates(KsanLaneOp(call_.op)) && call_.result_type != call_.source_type) {
        if (overlap != Overlap::kInterleaved) {
          execution.InvalidParameter("dst overlaps " + name + ", which has another type");
        }
      } else if (overlap == Overlap::kPartial ||
                 (overlap == Overlap::kCarried && !(i == 1 && MayCarryThroughSecondSource()))) {
        ReportOverlap(execution, overlap, name);
      }
    }
    return staged;
  }

  void Trace(shadow::Flow& flow, const VectorLanes& lanes, const VectorOperand& result,
             const Sources& sources) const {
    if (ClearsItself()) {
      return;
    }
    const auto op = KsanLaneOp(call_.op);
    const auto trace = [&](uint64_t repeat, uint64_t lane, uint64_t count) {
      const shadow::Bits to = result.BitsOf(repeat, lane, count);
      for (int i = 0; i < call_.source_count; ++i) {
        flow.Compute(to, sources[i].BitsOf(repeat, lane, count), IsBitwise(op) ? to.count : count);
      }
      if (Accumulates(op)) {
        flow.Compute(to, to, count);
      }
    };
    ForEachRun(lanes, trace, result, sources[0], sources[1]);
  }

  KsanElementwise call_;
  VectorMask mask_;
  LaneFunction function_;
};

uint32_t CheckedShift(Core& core, const KsanElementwise& call) {
  const uint32_t width = SizeInBits(KsanType(call.source_type));
  if (core.machine().chip().arch == 3510 && static_cast<int32_t>(call.scalar) >= 0) {
    return std::min(call.scalar, width + 1);
  }
  if (call.scalar > width) {
    ksan_out_of_range("the shift distance", static_cast<int32_t>(call.scalar), 0, width);
  }
  return std::min(call.scalar, width);
}

}  // namespace

KSAN_API void ksan_elementwise(const KsanElementwise* given) {
  Core& core = Core::Current();
  KsanElementwise call = *given;
  if (call.op >= KSAN_LANE_SHIFT_LEFT && call.op <= KSAN_LANE_SHIFT_RIGHT_ROUNDING) {
    call.scalar = CheckedShift(core, call);
  } else if (call.op == KSAN_LANE_DEQ || call.op == KSAN_LANE_ADD_DEQ_RELU) {
    call.scalar = static_cast<uint16_t>(core.modes().deq_scale);
  }
  core.Issue(Pipe::kV, call.name, Elementwise(call, core.modes().mask, FunctionOf(core, call)));
}

}  // namespace ksan::runtime
