// Gather, Gatherb and GatherMask.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "runtime/abi/diagnostics.h"
#include "runtime/abi/rearrange.h"
#include "runtime/numeric/types.h"
#include "runtime/vector/rearranging.h"

namespace ksan::runtime {
namespace {

using shadow::Footprint;
using shadow::Range;
using shadow::Space;

template <uint32_t kBytes>
void Gather(Execution& execution, const KsanGather& call, const VectorLanes& lanes) {
  const VectorOperand result(call.dst, kBytes * 8);
  const VectorOperand indices({call.offsets, 1, lanes.per_repeat * 4 / kBlockBytes}, 32);
  const auto for_each_lane = [&](auto visit) {
    size_t i = 0;
    const auto visit_run = [&](uint64_t repeat, uint64_t first, uint64_t count) {
      for (uint64_t lane = first; lane < first + count; ++lane) {
        visit(i++, repeat, lane);
      }
    };
    ForEachRun(lanes, visit_run, result, indices);
  };

  const std::byte* stored = execution.Read(Space::kUb, indices.FootprintOf(lanes), kBlockBytes);
  // A copy, since the result may replace them.
  std::vector<uint32_t> offsets(lanes.count());
  const std::span<Range> pieces = execution.Scratch(offsets.size());
  size_t per_repeat = 0;
  for_each_lane([&](size_t i, uint64_t repeat, uint64_t lane) {
    per_repeat += repeat == 0 ? 1 : 0;
    offsets[i] = Load<uint32_t>(stored + indices.Offset(repeat, lane));
    pieces[i] = {call.base + offsets[i], call.base + offsets[i] + kBytes};
  });
  const auto odd = std::ranges::find_if(offsets, [](uint32_t at) { return at % kBytes != 0; });
  if (odd != offsets.end()) {
    execution.InvalidParameter(fmt::format("the offset {} is not a multiple of {}", *odd, kBytes));
  }
  const Footprint read = Joined(call.base, pieces);
  const Footprint written = result.FootprintOf(lanes);
  const std::byte* from = execution.Read(Space::kUb, read, kBytes);
  std::byte* to = execution.Write(Space::kUb, written, kBlockBytes);
  CheckApart(execution, written, read);
  execution.Trace([&](shadow::Flow& flow) {
    for_each_lane([&](size_t i, uint64_t repeat, uint64_t lane) {
      flow.Steer(indices.BitsOf(repeat, lane, 1));
      flow.Move(result.BitsOf(repeat, lane, 1),
                shadow::Bytes(Space::kUb, call.base + offsets[i], kBytes));
    });
  });
  // A repeat reads before it writes: shipped kernels swap lanes in place, whatever the manual says.
  std::vector<std::array<std::byte, kBytes>> fetched(per_repeat);
  for_each_lane([&](size_t i, uint64_t repeat, uint64_t lane) {
    const size_t place = i % per_repeat;
    for (size_t k = 0; place == 0 && k < std::min(per_repeat, offsets.size() - i); ++k) {
      std::memcpy(&fetched[k], from + offsets[i + k], kBytes);
    }
    std::memcpy(to + result.Offset(repeat, lane), &fetched[place], kBytes);
  });
}

constexpr uint32_t kLastFixedPattern = 7;

class Compression {
 public:
  Compression(Execution& execution, const KsanCompress& call, uint32_t lanes)
      : execution_(execution),
        call_(call),
        source_{{call.src, call.lane_bytes * 8}, lanes, call.repeats},
        pattern_({call.pattern, 1, call.pattern_repeat_stride}, 1) {}

  template <typename T>
  void Execute() {
    const Footprint read = source_.FootprintOf(execution_);
    const std::byte* from = execution_.Read(Space::kUb, read, kBlockBytes);
    if (call_.fixed_pattern == 0) {
      bits_ = execution_.Read(Space::kUb,
                              Footprint::Strided(call_.pattern, (source_.lanes + 7) / 8,
                                                 call_.repeats, pattern_.repeat_stride),
                              kBlockBytes);
    }
    std::vector<T> kept;
    std::vector<uint64_t> starts(call_.repeats + 1);  // Of each repeat's results, in bytes.
    for (uint64_t repeat = 0; repeat < call_.repeats; ++repeat) {
      ForEachKept(repeat, [&](uint64_t lane) {
        kept.push_back(Load<T>(from + source_.operand.Offset(repeat, lane)));
      });
      starts[repeat + 1] = kept.size() * sizeof(T);
    }
    const Footprint written = Footprint::Dense(call_.dst, starts.back());
    std::byte* to = execution_.Write(Space::kUb, written, kBlockBytes);
    Store<uint64_t>(WriteResultRegister(execution_, kKeptCountRegister), kept.size());
    CheckCarried(
        execution_, call_.repeats, written, read,
        [&](uint64_t repeat, auto visit) {
          visit(Range{call_.dst + starts[repeat], call_.dst + starts[repeat + 1]});
        },
        [&](uint64_t repeat, auto visit) { source_.ForEachRange(repeat, visit); });
    execution_.Trace([&](shadow::Flow& flow) { Trace(flow); });
    std::ranges::copy(std::as_bytes(std::span(kept)), to);
  }

 private:
  template <typename Visit>
  void ForEachKept(uint64_t repeat, Visit visit) const {
    const uint32_t fixed = call_.fixed_pattern;
    if (fixed == 0) {
      const std::byte* row = bits_ + pattern_.Offset(repeat, 0);
      for (uint64_t lane = 0; lane < source_.lanes; ++lane) {
        if ((Load<uint8_t>(row, lane / 8) >> lane % 8 & 1) != 0) {
          visit(lane);
        }
      }
      return;
    }
    // Patterns 1 and 2 keep one lane of two, 3 to 6 one of four, and 7 all.
    const uint32_t step = fixed <= 2 ? 2 : fixed < kLastFixedPattern ? 4 : 1;
    for (uint64_t lane = (fixed + 1) % step; lane < source_.lanes; lane += step) {
      visit(lane);
    }
  }

  void Trace(shadow::Flow& flow) const {
    uint64_t to = call_.dst;
    for (uint64_t repeat = 0; repeat < call_.repeats; ++repeat) {
      if (call_.fixed_pattern == 0) {
        flow.Steer(pattern_.BitsOf(repeat, 0, source_.lanes));
      }
      ForEachKept(repeat, [&](uint64_t lane) {
        flow.Move(shadow::Bytes(Space::kUb, to, call_.lane_bytes),
                  source_.operand.BitsOf(repeat, lane, 1));
        to += call_.lane_bytes;
      });
    }
  }

  Execution& execution_;
  const KsanCompress& call_;
  Rows source_;
  VectorOperand pattern_;
  const std::byte* bits_ = nullptr;
};

}  // namespace

KSAN_API void ksan_gather(const KsanGather* call) {
  Core& core = Core::Current();
  const bool of_blocks = call->lane_bytes == kBlockBytes;
  const auto lanes =
      of_blocks ? VectorLanes::Blocks(call->repeats)
                : VectorLanes::From(core.modes().mask, call->repeats, call->lane_bytes * 8);
  if (lanes.count() == 0) {
    return;
  }
  const auto gather = of_blocks               ? Gather<kBlockBytes>
                      : call->lane_bytes == 2 ? Gather<2>
                                              : Gather<4>;
  core.Issue(
      Pipe::kV, of_blocks ? "vgatherb" : "vgather",
      [call = *call, lanes, gather](Execution& execution) { gather(execution, call, lanes); });
}

KSAN_API void ksan_compress(const KsanCompress* call) {
  if (call->fixed_pattern > kLastFixedPattern) {
    ksan_out_of_range("patternMode", call->fixed_pattern, 0, kLastFixedPattern);
    return;
  }
  Core& core = Core::Current();
  const VectorMask& mask = core.modes().mask;
  const uint32_t lanes =
      mask.counter ? static_cast<uint32_t>(mask.bits.low) : kRepeatBits / 8 / call->lane_bytes;
  core.Issue(Pipe::kV, "vreducev2", [call = *call, lanes](Execution& execution) {
    Compression compression(execution, call, lanes);
    if (call.lane_bytes == 2) {
      compression.Execute<uint16_t>();
    } else {
      compression.Execute<uint32_t>();
    }
  });
}

KSAN_API uint64_t ksan_get_kept_count() { return ReadResultRegister(kKeptCountRegister); }

}  // namespace ksan::runtime
