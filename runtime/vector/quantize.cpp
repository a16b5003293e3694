// Scales int16_t to bytes. A block of 16 sources fills one half of a block of the result.
#include <array>
#include <bit>

#include "runtime/abi/elementwise.h"
#include "runtime/numeric/rounding.h"
#include "runtime/numeric/types.h"
#include "runtime/vector/computation.h"
#include "runtime/vector/lanewise.h"

namespace ksan::runtime {
namespace {

using shadow::Footprint;
using shadow::Space;

constexpr uint32_t kLaneBits = 16;
constexpr uint32_t kBlockLanes = kBlockBits / kLaneBits;

// The layout of the scale register, and of each entry of a table of scales.
struct Scale {
  uint64_t bits;

  // Only ten bits of the fraction count.
  float factor() const { return std::bit_cast<float>(static_cast<uint32_t>(bits) & 0xffffe000); }
  float offset() const { return static_cast<float>(static_cast<int64_t>(bits << 18) >> 55); }
  bool is_signed() const { return (bits >> 46 & 1) != 0; }
  uint64_t table_address() const { return (bits & 0x3fff) * kBlockBytes; }

  uint8_t Apply(int16_t value) const {
    const auto exact = static_cast<double>(value) * factor() + offset();
    const auto rounded = static_cast<float>(__builtin_elementwise_roundeven(exact));
    return is_signed() ? SaturateTo<int8_t>(rounded) : SaturateTo<uint8_t>(rounded);
  }
};

struct Quantization {
  KsanElementwise call;
  VectorLanes lanes;
  Scale scale;
  bool per_lane;
  bool upper_half;

  VectorOperand source() const { return {call.sources[0], kLaneBits}; }
  VectorOperand blocks() const { return {call.result, kLaneBits}; }

  uint64_t ResultOffset(uint64_t repeat, uint64_t lane) const {
    return blocks().Offset(repeat, lane - lane % kBlockLanes) + lane % kBlockLanes +
           (upper_half ? kBlockLanes : 0);
  }

  template <typename Visit>
  void ForEachLane(uint64_t repeat, Visit visit) const {
    lanes.Of(repeat).ForEachRun([&](uint64_t lane, uint64_t end) {
      for (; lane < end; ++lane) {
        visit(lane);
      }
    });
  }

  Footprint ResultFootprint(Execution& execution) const {
    std::vector<shadow::Range> ranges;
    for (uint64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
      ForEachLane(repeat, [&](uint64_t lane) {
        const uint64_t at = call.result.address + ResultOffset(repeat, lane);
        if (ranges.empty() || ranges.back().end != at) {
          ranges.push_back({at, at});
        }
        ++ranges.back().end;
      });
    }
    const std::span<shadow::Range> kept = execution.Scratch(ranges.size());
    std::ranges::copy(ranges, kept.begin());
    return Footprint::Scattered(call.result.address, kept);
  }

  std::array<Scale, kBlockLanes> ReadScales(Execution& execution) const {
    std::array<Scale, kBlockLanes> scales;
    scales.fill(scale);
    if (per_lane) {
      const auto table = Footprint::Dense(scale.table_address(), sizeof(scales));
      std::memcpy(scales.data(), execution.Read(Space::kUb, table, kBlockBytes), sizeof(scales));
    }
    return scales;
  }

  void Trace(shadow::Flow& flow, uint64_t repeat, uint64_t lane) const {
    const auto to = shadow::Bytes(Space::kUb, call.result.address + ResultOffset(repeat, lane), 1);
    flow.Compute(to, source().BitsOf(repeat, lane, 1), 1);
    if (per_lane) {
      const uint64_t entry = scale.table_address() + lane % kBlockLanes * sizeof(Scale);
      flow.Compute(to, shadow::Bytes(Space::kUb, entry, sizeof(Scale)), 1);
    }
  }

  void operator()(Execution& execution) const {
    execution.Count([&] { return Computation{KSAN_I16, KSAN_I8, lanes.count(), lanes.repeats}; });
    const std::byte* from = execution.Read(Space::kUb, source().FootprintOf(lanes), kBlockBytes);
    const auto scales = ReadScales(execution);
    std::byte* to = execution.Write(Space::kUb, ResultFootprint(execution), kBlockBytes);
    CheckResultStride(execution, lanes, blocks());
    CheckOverlap(execution, lanes, blocks(), source(), "src");
    execution.Trace([&](shadow::Flow& flow) {
      for (uint64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
        ForEachLane(repeat, [&](uint64_t lane) { Trace(flow, repeat, lane); });
      }
    });
    bool signs_differ = false;
    for (uint64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
      std::array<uint8_t, kRepeatBits / kLaneBits> stage{};
      ForEachLane(repeat, [&](uint64_t lane) {
        const Scale& own = scales[lane % kBlockLanes];
        signs_differ |= own.is_signed() != (call.result_type == KSAN_I8);
        stage[lane] = own.Apply(Load<int16_t>(from + source().Offset(repeat, lane)));
      });
      ForEachLane(repeat,
                  [&](uint64_t lane) { Store(to + ResultOffset(repeat, lane), stage[lane]); });
    }
    if (signs_differ) {
      execution.InvalidParameter("signMode must be true for int8_t and false for uint8_t");
    }
  }
};

}  // namespace

KSAN_API void ksan_set_deq_scale(uint64_t value) { Core::Current().modes().deq_scale = value; }

KSAN_API void ksan_quantize(const KsanElementwise* call, int per_lane, int upper_half) {
  Core& core = Core::Current();
  const auto lanes = VectorLanes::From(core.modes().mask, call->repeats, kLaneBits);
  if (lanes.count() != 0) {
    core.Issue(
        Pipe::kV, call->name,
        Quantization{*call, lanes, {core.modes().deq_scale}, per_lane != 0, upper_half != 0});
  }
}

}  // namespace ksan::runtime
