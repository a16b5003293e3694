// Sums and extrema of each repeat, block or pair of lanes.
#include "runtime/abi/reduce.h"

#include <array>
#include <cmath>

#include "runtime/numeric/conversion.h"
#include "runtime/numeric/folds.h"
#include "runtime/numeric/types.h"
#include "runtime/vector/computation.h"
#include "runtime/vector/rearranging.h"

namespace ksan::runtime {
namespace {

using shadow::Footprint;
using shadow::LaneMask;
using shadow::Space;

constexpr std::array kNames{"vcadd", "vcmax", "vcmin", "vcgadd", "vcgmax", "vcgmin", "vcpadd"};
constexpr float kLargestHalf = 65504;

template <typename T>
class Reduction {
 public:
  Reduction(const KsanReduce& call, const VectorLanes& lanes, bool saturates, bool is_3510)
      : call_(call),
        lanes_(lanes),
        source_(call.src, sizeof(T) * 8),
        saturates_(saturates),
        writes_all_groups_(is_3510 && groups() > 1) {}

  void operator()(Execution& execution) const {
    execution.Count([&] { return ComputationOf(call_.type, lanes_); });
    const Footprint read = source_.FootprintOf(lanes_);
    const std::byte* from = execution.Read(Space::kUb, read, kBlockBytes);
    std::byte* to = nullptr;
    uint64_t batch_repeats = kBatchRepeats;
    if (!accumulates()) {
      const Footprint written = ResultFootprint(0, lanes_);
      to = execution.Write(Space::kUb, written, std::min(kBlockBytes, groups() * result_bytes()));
      if (written.Hull().Overlaps(read.Hull())) {
        batch_repeats = 1;  // A repeat sees what the earlier ones wrote.
      }
      CheckCarried(
          execution, lanes_.repeats, written, read,
          [&](uint64_t repeat, auto visit) {
            ResultFootprint(repeat, lanes_.Only(repeat)).ForEachRange(visit);
          },
          [&](uint64_t repeat, auto visit) {
            Footprint row = source_.FootprintOf(lanes_.Only(repeat));
            row.address += source_.Offset(repeat, 0);
            row.ForEachRange(visit);
          });
    }
    std::byte* total =
        sets_register() ? WriteResultRegister(execution, register_offset()) : nullptr;
    execution.Trace([&](shadow::Flow& flow) { Trace(flow); });
    const uint64_t overall =
        is_sum() ? Sum(from, to, batch_repeats) : Choose(from, to, batch_repeats);
    if (total != nullptr) {
      Store(total, overall);
    }
  }

 private:
  static constexpr uint32_t kLanes = kRepeatBits / 8 / sizeof(T);
  using Bits = std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>;
  static constexpr uint64_t kBatchRepeats = 1024 / kLanes;
  template <typename Lane>
  using Batch = std::array<Lane, kBatchRepeats * kLanes>;

  bool is_sum() const {
    return call_.op == KSAN_VCADD || call_.op == KSAN_VCGADD || call_.op == KSAN_VCPADD;
  }
  bool accumulates() const { return call_.result == KSAN_ACCUMULATE; }
  bool sets_register() const { return accumulates() || (!is_sum() && groups() == 1); }
  uint64_t register_offset() const { return is_sum() ? kAccumulatorRegister : kExtremumRegister; }

  uint32_t groups() const {
    return call_.op == KSAN_VCPADD ? kLanes / 2 : call_.op >= KSAN_VCGADD ? kRepeatBlocks : 1;
  }
  uint32_t group_lanes() const { return kLanes / groups(); }
  uint32_t result_bytes() const {
    return call_.result == KSAN_ONLY_INDEX   ? sizeof(uint32_t)
           : call_.result == KSAN_ONLY_VALUE ? sizeof(T)
                                             : 2 * sizeof(T);
  }
  uint64_t ResultOffset(uint64_t repeat, uint64_t group) const {
    return (repeat * call_.dst_repeat_stride * groups() + group) * result_bytes();
  }

  // On dav-2201, a group without an enabled lane has no result.
  uint64_t GroupsOf(LaneMask lanes) const {
    if (writes_all_groups_) {
      return LaneMask::First(groups()).low;
    }
    uint64_t found = 0;
    lanes.ForEachRun([&](uint32_t first, uint32_t end) {
      found |= LaneMask::First((end - 1) / group_lanes() + 1).low &
               ~LaneMask::First(first / group_lanes()).low;
    });
    return found;
  }

  Footprint ResultFootprint(uint64_t first_repeat, const VectorLanes& lanes) const {
    const uint64_t address = call_.dst + ResultOffset(first_repeat, 0);
    const uint64_t length = ResultOffset(0, groups());
    const LaneMask all = LaneMask::First(groups());
    const LaneMask most{GroupsOf(lanes.enabled)};
    const LaneMask last{GroupsOf(lanes.last_enabled)};
    if (most == all && last == all) {
      return Footprint::Strided(address, length, lanes.repeats, ResultOffset(1, 0));
    }
    return {.address = address,
            .length = length,
            .repeats = lanes.repeats,
            .repeat_stride = ResultOffset(1, 0),
            .lane_bits = result_bytes() * 8,
            .lanes = most,
            .last_lanes = last};
  }

  // Whole repeats, end to end. Lanes that are masked off are 0.
  void LoadBatch(Batch<T>& batch, const std::byte* from, uint64_t first, uint64_t count) const {
    const VectorLanes part{kLanes, count, lanes_.enabled, lanes_.Of(first + count - 1)};
    if (part.count() != count * kLanes) {
      std::fill_n(batch.begin(), count * kLanes, T{});
    }
    const auto load = [&](uint64_t repeat, uint64_t lane, uint64_t lanes) {
      std::memcpy(&batch[repeat * kLanes + lane], from + source_.Offset(first + repeat, lane),
                  lanes * sizeof(T));
    };
    ForEachRun(part, load, source_);
  }

  static void Apply(Loop loop, void* to, const void* from, size_t count) {
    loop({.to = static_cast<std::byte*>(to),
          .first = static_cast<const std::byte*>(from),
          .count = count});
  }

  // The result may lie in `room`.
  static const float* AsFloats(const Batch<T>& batch, size_t count, Batch<float>& room) {
    if constexpr (std::is_same_v<T, float>) {
      return batch.data();
    } else {
      Apply(FindToFloat(KSAN_F16), room.data(), batch.data(), count);
      return room.data();
    }
  }

  // Replaces the first 2 * `count` lanes by the sums of their pairs.
  void AddLevel(Batch<T>& batch, size_t count) const {
    alignas(64) Batch<float> terms;
    alignas(64) Batch<float> sums;
    AddPairs(sums.data(), AsFloats(batch, 2 * count, terms), count);
    if constexpr (std::is_same_v<T, float>) {
      std::copy_n(sums.begin(), count, batch.begin());
    } else {
      if (saturates_) {
        Apply(FindClamp(KSAN_F16), sums.data(), sums.data(), count);
      }
      Apply(FindFromFloat(KSAN_F16, Rounding::kNearestEven, true), batch.data(), sums.data(),
            count);
    }
  }

  // Calls visit(repeat, group, its number in the batch) for each group that has a result.
  template <typename Visit>
  void ForEachGroup(uint64_t first, uint64_t count, Visit visit) const {
    const uint64_t usual = GroupsOf(lanes_.enabled);
    for (uint64_t repeat = first; repeat < first + count; ++repeat) {
      uint64_t left = repeat + 1 == lanes_.repeats ? GroupsOf(lanes_.last_enabled) : usual;
      for (; left != 0; left &= left - 1) {
        const uint64_t group = std::countr_zero(left);
        visit(repeat, group, (repeat - first) * groups() + group);
      }
    }
  }

  T Add(T a, T b) const {
    const float sum = Widen(a) + Widen(b);
    if (std::is_same_v<T, Half> && saturates_) {
      return Narrow<T>(std::isnan(sum) ? 0 : std::clamp(sum, -kLargestHalf, kLargestHalf));
    }
    return Narrow<T>(sum);
  }

  // Adds as a binary tree, rounding at each node. Returns the accumulator.
  uint64_t Sum(const std::byte* from, std::byte* to, uint64_t batch_repeats) const {
    T total{};
    alignas(64) Batch<T> batch;
    for (uint64_t first = 0; first < lanes_.repeats; first += batch_repeats) {
      const uint64_t count = std::min(batch_repeats, lanes_.repeats - first);
      LoadBatch(batch, from, first, count);
      for (size_t left = kLanes / 2; left >= groups(); left /= 2) {
        AddLevel(batch, count * left);
      }
      if (accumulates()) {
        for (uint64_t i = 0; i < count; ++i) {
          total = Add(total, batch[i * groups()]);
        }
        continue;
      }
      ForEachGroup(first, count, [&](uint64_t repeat, uint64_t group, uint64_t i) {
        Store(to + ResultOffset(repeat, group), batch[i]);
      });
    }
    return std::bit_cast<Bits>(total);
  }

  struct Extremum {
    T value{};
    int32_t rank = kNoRank;
    uint64_t index = 0;
  };

  void StoreExtremum(std::byte* to, const Extremum& best) const {
    const auto value = std::bit_cast<Bits>(best.value);
    const auto index = static_cast<Bits>(best.index);
    if (call_.result == KSAN_ONLY_VALUE) {
      Store(to, value);
    } else if (call_.result == KSAN_ONLY_INDEX) {
      Store<uint32_t>(to, index);
    } else {
      Store(to,
            call_.result == KSAN_VALUE_INDEX ? std::array{value, index} : std::array{index, value});
    }
  }

  void UnrankMaskedLanes(Batch<int32_t>& ranks, uint64_t first, uint64_t count) const {
    for (uint64_t i = 0; i < count; ++i) {
      const LaneMask enabled = lanes_.Of(first + i);
      (LaneMask{~enabled.low, ~enabled.high} & LaneMask::First(kLanes))
          .ForEachRun([&](uint32_t lane, uint32_t end) {
            std::fill_n(&ranks[i * kLanes + lane], end - lane, kNoRank);
          });
    }
  }

  // The first of equal lanes wins, and a NaN beats any number. Returns the extremum register.
  uint64_t Choose(const std::byte* from, std::byte* to, uint64_t batch_repeats) const {
    Extremum overall;
    alignas(64) Batch<T> batch;
    alignas(64) Batch<float> room;
    alignas(64) Batch<int32_t> ranks;
    std::array<uint32_t, kBatchRepeats * kRepeatBlocks> places;
    const uint64_t width = group_lanes();
    const T of_no_lanes = Narrow<T>(call_.op == KSAN_VCGMAX ? -INFINITY : INFINITY);
    for (uint64_t first = 0; first < lanes_.repeats; first += batch_repeats) {
      const uint64_t count = std::min(batch_repeats, lanes_.repeats - first);
      LoadBatch(batch, from, first, count);
      Rank(ranks.data(), AsFloats(batch, count * kLanes, room), count * kLanes,
           call_.op == KSAN_VCMAX || call_.op == KSAN_VCGMAX);
      UnrankMaskedLanes(ranks, first, count);
      FindBest(places.data(), ranks.data(), count * groups(), width);
      ForEachGroup(first, count, [&](uint64_t repeat, uint64_t group, uint64_t i) {
        const uint64_t at = i * width + places[i];
        const T value = writes_all_groups_ && ranks[at] == kNoRank ? of_no_lanes : batch[at];
        StoreExtremum(to + ResultOffset(repeat, group), {value, ranks[at], at % kLanes});
        if (ranks[at] > overall.rank) {
          overall = {batch[at], ranks[at], first * kLanes + at};
        }
      });
    }
    return overall.index << 32 | std::bit_cast<Bits>(overall.value);
  }

  void Trace(shadow::Flow& flow) const {
    const uint64_t step = std::min<uint64_t>(group_lanes(), kBlockBytes / sizeof(T));
    const shadow::Bits total = shadow::Bytes(Space::kRegister, register_offset(), sizeof(uint64_t));
    for (uint64_t repeat = 0; repeat < lanes_.repeats; ++repeat) {
      // With a stride of 0, what a later repeat overwrites depends on that one alone.
      const bool is_overwritten = call_.dst_repeat_stride == 0 && repeat + 1 < lanes_.repeats;
      const uint64_t lost = is_overwritten ? GroupsOf(lanes_.Of(repeat + 1)) : 0;
      lanes_.Of(repeat).ForEachRun([&](uint64_t lane, uint64_t end) {
        for (uint64_t count = 0; lane < end; lane += count) {
          count = std::min(end - lane, step - lane % step);
          const shadow::Bits from = source_.BitsOf(repeat, lane, count);
          const uint64_t group = lane / group_lanes();
          if (!accumulates() && (lost >> group & 1) == 0) {
            const uint64_t address = call_.dst + ResultOffset(repeat, group);
            flow.Compute(shadow::Bytes(Space::kUb, address, result_bytes()), from, 1);
          }
          if (sets_register()) {
            flow.Compute(total, from, 1);
          }
        }
      });
    }
  }

  KsanReduce call_;
  VectorLanes lanes_;
  VectorOperand source_;
  bool saturates_;
  bool writes_all_groups_;
};

}  // namespace

KSAN_API void ksan_reduce(const KsanReduce* call) {
  Core& core = Core::Current();
  const auto lanes = VectorLanes::From(core.modes().mask, call->repeats, SizeInBits(call->type));
  if (lanes.count() == 0) {
    return;
  }
  const bool saturates = (core.modes().ctrl & kCtrlKeepsInfinity) == 0;
  const bool is_3510 = core.machine().chip().arch == 3510;
  if (call->type == KSAN_F16) {
    core.Issue(Pipe::kV, kNames[call->op], Reduction<Half>(*call, lanes, saturates, is_3510));
  } else {
    core.Issue(Pipe::kV, kNames[call->op], Reduction<float>(*call, lanes, saturates, is_3510));
  }
}

KSAN_API uint64_t ksan_get_accumulator() { return ReadResultRegister(kAccumulatorRegister); }
KSAN_API uint64_t ksan_get_extremum() { return ReadResultRegister(kExtremumRegister); }

}  // namespace ksan::runtime
