// Sums and extrema of each repeat, block or pair of lanes.
#include "runtime/abi/reduce.h"

#include <array>
#include <cmath>

#include "runtime/numeric/types.h"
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
  Reduction(const KsanReduce& call, const VectorLanes& lanes, bool saturates)
      : call_(call), lanes_(lanes), source_(call.src, sizeof(T) * 8), saturates_(saturates) {}

  void operator()(Execution& execution) const {
    const Footprint read = source_.FootprintOf(lanes_);
    const std::byte* from = execution.Read(Space::kUb, read, kBlockBytes);
    std::byte* to = nullptr;
    if (!accumulates()) {
      const Footprint written = ResultFootprint(0, lanes_);
      to = execution.Write(Space::kUb, written, std::min(kBlockBytes, groups() * result_bytes()));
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
    const uint64_t overall = is_sum() ? Sum(from, to) : Choose(from, to);
    if (total != nullptr) {
      Store(total, overall);
    }
  }

 private:
  static constexpr uint32_t kLanes = kRepeatBits / 8 / sizeof(T);
  using Bits = std::conditional_t<sizeof(T) == 2, uint16_t, uint32_t>;
  using Row = std::array<T, kLanes>;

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

  // A group without an enabled lane has no result.
  uint64_t GroupsOf(LaneMask lanes) const {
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

  // Lanes that are masked off are 0.
  Row LoadRow(const std::byte* from, uint64_t repeat) const {
    Row row{};
    const auto load = [&](uint64_t, uint64_t lane, uint64_t count) {
      std::memcpy(&row[lane], from + source_.Offset(repeat, lane), count * sizeof(T));
    };
    ForEachRun(lanes_.Only(repeat), load, source_);
    return row;
  }

  T Add(T a, T b) const {
    const float sum = Widen(a) + Widen(b);
    if (std::is_same_v<T, Half> && saturates_) {
      return Narrow<T>(std::isnan(sum) ? 0 : std::clamp(sum, -kLargestHalf, kLargestHalf));
    }
    return Narrow<T>(sum);
  }

  // Adds as a binary tree, rounding at each node. Returns the accumulator.
  uint64_t Sum(const std::byte* from, std::byte* to) const {
    T total{};
    for (uint64_t repeat = 0; repeat < lanes_.repeats; ++repeat) {
      Row row = LoadRow(from, repeat);
      for (size_t left = kLanes / 2; left >= groups(); left /= 2) {
        for (size_t i = 0; i < left; ++i) {
          row[i] = Add(row[2 * i], row[2 * i + 1]);
        }
      }
      if (accumulates()) {
        total = Add(total, row[0]);
        continue;
      }
      for (uint64_t left = GroupsOf(lanes_.Of(repeat)); left != 0; left &= left - 1) {
        const int group = std::countr_zero(left);
        Store(to + ResultOffset(repeat, group), row[group]);
      }
    }
    return std::bit_cast<Bits>(total);
  }

  struct Extremum {
    T value{};
    float wide = 0;
    int64_t index = -1;
  };

  // The first of equal lanes wins, and a NaN beats any number.
  void Offer(Extremum& best, const Extremum& other) const {
    const bool wants_max = call_.op == KSAN_VCMAX || call_.op == KSAN_VCGMAX;
    const bool is_no_better = wants_max ? other.wide <= best.wide : other.wide >= best.wide;
    if (best.index < 0 || (!is_no_better && !std::isnan(best.wide))) {
      best = other;
    }
  }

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

  // Returns the extremum register.
  uint64_t Choose(const std::byte* from, std::byte* to) const {
    Extremum overall;
    const uint32_t shift = std::countr_zero(group_lanes());
    for (uint64_t repeat = 0; repeat < lanes_.repeats; ++repeat) {
      const Row row = LoadRow(from, repeat);
      std::array<Extremum, kRepeatBlocks> best;
      lanes_.Of(repeat).ForEachRun([&](uint32_t first, uint32_t end) {
        for (uint32_t lane = first; lane < end; ++lane) {
          Offer(best[lane >> shift], {row[lane], Widen(row[lane]), lane});
        }
      });
      for (uint32_t group = 0; group < groups(); ++group) {
        if (best[group].index >= 0) {
          StoreExtremum(to + ResultOffset(repeat, group), best[group]);
          best[group].index += static_cast<int64_t>(repeat * kLanes);
          Offer(overall, best[group]);
        }
      }
    }
    return static_cast<uint64_t>(overall.index) << 32 | std::bit_cast<Bits>(overall.value);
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
};

}  // namespace

KSAN_API void ksan_reduce(const KsanReduce* call) {
  Core& core = Core::Current();
  const auto lanes = VectorLanes::From(core.modes().mask, call->repeats, SizeInBits(call->type));
  if (lanes.count() == 0) {
    return;
  }
  const bool saturates = (core.modes().ctrl & kCtrlKeepsInfinity) == 0;
  if (call->type == KSAN_F16) {
    core.Issue(Pipe::kV, kNames[call->op], Reduction<Half>(*call, lanes, saturates));
  } else {
    core.Issue(Pipe::kV, kNames[call->op], Reduction<float>(*call, lanes, saturates));
  }
}

KSAN_API uint64_t ksan_get_accumulator() { return ReadResultRegister(kAccumulatorRegister); }
KSAN_API uint64_t ksan_get_extremum() { return ReadResultRegister(kExtremumRegister); }

}  // namespace ksan::runtime
