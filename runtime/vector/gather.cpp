// Gather, Gatherb and GatherMask.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>
#include <vector>

#include "runtime/abi/diagnostics.h"
#include "runtime/abi/rearrange.h"
#include "runtime/numeric/host_simd.h"
#include "runtime/numeric/types.h"
#include "runtime/vector/computation.h"
#include "runtime/vector/lanewise.h"
#include "runtime/vector/rearranging.h"

namespace ksan::runtime {
namespace {

using shadow::Footprint;
using shadow::Range;
using shadow::Space;

struct OffsetSummary {
  uint32_t least;
  uint32_t most;
  uint32_t bits;  // Of them all.
};

[[gnu::always_inline]] inline OffsetSummary Summarise(std::span<const uint32_t> offsets) {
  // Apart, since a loop over the members of a struct is not vectorised.
  uint32_t least = UINT32_MAX;
  uint32_t most = 0;
  uint32_t bits = 0;
  for (const uint32_t offset : offsets) {
    least = offset < least ? offset : least;
    most = offset > most ? offset : most;
    bits |= offset;
  }
  return {least, most, bits};
}

// The bytes that aligned offsets select, as sorted ranges in `room`. Returns how many there are.
template <uint32_t kBytes>
[[gnu::always_inline]] inline size_t JoinElements(std::span<const uint32_t> offsets,
                                                  OffsetSummary summary, uint64_t base,
                                                  Range* room) {
  const uint32_t first = summary.least / kBytes;
  ByteSet taken({0, summary.most / kBytes - first + 1});
  for (const uint32_t offset : offsets) {
    taken.AddOne(offset / kBytes - first);
  }
  const uint64_t start = base + summary.least;
  size_t count = 0;
  taken.ForEachRange([&](Range elements) {
    room[count++] = {start + elements.begin * kBytes, start + elements.end * kBytes};
  });
  return count;
}

// Also reports an offset that is misaligned or above `largest`.
template <uint32_t kBytes>
Footprint GatheredBytes(Execution& execution, uint64_t base, std::span<const uint32_t> offsets,
                        uint32_t largest) {
  const OffsetSummary summary = Fastest<Summarise>()(offsets);
  if (summary.most > largest) {
    execution.InvalidParameter(
        fmt::format("an offset is {}, outside 0 to {}", summary.most, largest));
  }
  const std::span<Range> pieces = execution.Scratch(offsets.size());
  if (summary.bits % kBytes != 0) {
    const auto odd = std::ranges::find_if(offsets, [](uint32_t at) { return at % kBytes != 0; });
    execution.InvalidParameter(fmt::format("the offset {} is not a multiple of {}", *odd, kBytes));
  } else if (kAddressable.Contains({base + summary.least, base + summary.most + kBytes}) &&
             base < kAddressable.end) {
    const size_t count = Fastest<JoinElements<kBytes>>()(offsets, summary, base, pieces.data());
    return count == 1 && summary.least == 0 ? Footprint::Dense(base, pieces[0].size())
                                            : Footprint::Scattered(base, pieces.first(count));
  }
  std::ranges::transform(offsets, pieces.begin(),
                         [&](uint32_t at) { return Range{base + at, base + at + kBytes}; });
  return Joined(base, pieces);
}

template <uint32_t kBytes>
void Fetch(std::byte* to, const std::byte* from, const uint32_t* offsets, size_t count) {
#pragma unroll 4
  for (size_t i = 0; i < count; ++i) {
    std::memcpy(to + i * kBytes, from + offsets[i], kBytes);
  }
}

template <uint32_t kBytes>
void Gather(Execution& execution, const KsanGather& call, const VectorLanes& lanes,
            uint32_t largest_offset) {
  const VectorOperand result(call.dst, kBytes * 8);
  const VectorOperand indices({call.offsets, 1, lanes.per_repeat * 4 / kBlockBytes}, 32);
  const std::byte* stored = execution.Read(Space::kUb, indices.FootprintOf(lanes), kBlockBytes);
  // A copy, since the result may replace them.
  const auto offsets = std::make_unique_for_overwrite<uint32_t[]>(lanes.count());
  // Calls visit(the run's offsets, repeat, lane, count).
  const auto for_each_run = [&](auto visit) {
    uint32_t* next = offsets.get();
    const auto visit_run = [&](uint64_t repeat, uint64_t lane, uint64_t count) {
      visit(std::exchange(next, next + count), repeat, lane, count);
    };
    ForEachRun(lanes, visit_run, result, indices);
  };
  for_each_run([&](uint32_t* own, uint64_t repeat, uint64_t lane, uint64_t count) {
    std::memcpy(own, stored + indices.Offset(repeat, lane), count * sizeof(uint32_t));
  });

  const Footprint read =
      GatheredBytes<kBytes>(execution, call.base, {offsets.get(), lanes.count()}, largest_offset);
  const Footprint written = result.FootprintOf(lanes);
  const std::byte* from = execution.Read(Space::kUb, read, kBytes);
  std::byte* to = execution.Write(Space::kUb, written, kBlockBytes);
  const bool are_neighbours = written.Hull().Overlaps(read.Hull());
  if (are_neighbours) {
    CheckApart(execution, written, read);
  }
  execution.Trace([&](shadow::Flow& flow) {
    for_each_run([&](const uint32_t* own, uint64_t repeat, uint64_t lane, uint64_t count) {
      for (uint64_t i = 0; i < count; ++i) {
        flow.Steer(indices.BitsOf(repeat, lane + i, 1));
        flow.Move(result.BitsOf(repeat, lane + i, 1),
                  shadow::Bytes(Space::kUb, call.base + own[i], kBytes));
      }
    });
  });
  // A repeat reads before it writes: shipped kernels swap lanes in place, whatever the manual says.
  const uint32_t* next = offsets.get();
  const auto fetch = [&](uint64_t, uint64_t, uint64_t count, std::byte* out) {
    Fetch<kBytes>(out, from, std::exchange(next, next + count), count);
  };
  ComputeRuns(lanes, are_neighbours, to, result, fetch);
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
  // dav-3510 holds the index of a 16-bit element in 16 bits.
  const uint32_t largest_offset =
      core.machine().chip().arch == 3510 && call->lane_bytes == 2 ? (2 << 16) - 1 : UINT32_MAX;
  core.Issue(Pipe::kV, of_blocks ? "vgatherb" : "vgather",
             [call = *call, lanes, gather, largest_offset](Execution& execution) {
               execution.Count(
                   [&] { return Rearrangement(call.lane_bytes, lanes.count(), lanes.repeats); });
               gather(execution, call, lanes, largest_offset);
             });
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
    execution.Count(
        [&] { return Rearrangement(call.lane_bytes, uint64_t{lanes} * call.repeats, 0); });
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
