// Takes each lane from one of two sources. Only the chosen one's definedness is handed on.
#include "runtime/abi/diagnostics.h"
#include "runtime/abi/elementwise.h"
#include "runtime/numeric/host_simd.h"
#include "runtime/numeric/types.h"
#include "runtime/vector/computation.h"
#include "runtime/vector/lanewise.h"

namespace ksan::runtime {
namespace {

using shadow::Footprint;
using shadow::Space;

// A source in UB or in the compare-mask register.
struct Source {
  Space space;
  VectorOperand operand;
  const std::byte* data;

  shadow::Bits BitsOf(uint64_t repeat, uint64_t lane, uint64_t count) const {
    shadow::Bits bits = operand.BitsOf(repeat, lane, count);
    bits.space = space;
    return bits;
  }
};

// Eight lanes for each byte of `choices`. `second` is one value if `has_scalar`.
template <typename T>
[[gnu::always_inline]] inline void Blend(std::byte* to, const std::byte* choices,
                                         const std::byte* first, const std::byte* second,
                                         bool has_scalar, size_t bytes) {
  using Lanes [[gnu::vector_size(8 * sizeof(T))]] = T;
  constexpr Lanes kBits{1, 2, 4, 8, 16, 32, 64, 128};
  Lanes other = Lanes{} + (has_scalar ? Load<T>(second) : T{});
  for (size_t i = 0; i < bytes; ++i) {
    Lanes chosen;
    std::memcpy(&chosen, first + i * sizeof(Lanes), sizeof(Lanes));
    if (!has_scalar) {
      std::memcpy(&other, second + i * sizeof(Lanes), sizeof(Lanes));
    }
    chosen = (kBits & T{Load<uint8_t>(choices, i)}) != 0 ? chosen : other;
    std::memcpy(to + i * sizeof(Lanes), &chosen, sizeof(Lanes));
  }
}

template <typename T>
class Selection {
 public:
  Selection(Execution& execution, const KsanElementwise& call, const VectorLanes& lanes,
            KsanSelectMode mode)
      : execution_(execution),
        lanes_(lanes),
        mode_(mode),
        result_(call.result, kLaneBits),
        choices_(ReadChoices(call)),
        first_(Read(Space::kUb, {call.sources[0], kLaneBits})),
        second_(mode == KSAN_SELECT_SCALAR ? ReadRegister(sizeof(T))
                                           : Read(Space::kUb, {call.sources[1], kLaneBits})) {}

  void Execute() {
    std::byte* to = execution_.Write(Space::kUb, result_.FootprintOf(lanes_), kBlockBytes);
    CheckResultStride(execution_, lanes_, result_);
    const auto overlaps = [&](const Source& source, const char* name) {
      return source.space == Space::kUb &&
             CheckOverlap(execution_, lanes_, result_, source.operand, name);
    };
    bool staged = overlaps(choices_, "selMask");
    staged |= overlaps(first_, "src0");
    staged |= overlaps(second_, "src1");
    execution_.Trace([&](shadow::Flow& flow) { Trace(flow); });
    const auto compute = [&](uint64_t repeat, uint64_t lane, uint64_t count, std::byte* out) {
      Compute(repeat, lane, count, out);
    };
    ComputeRuns(lanes_, staged, to, result_, compute, choices_.operand, first_.operand,
                has_scalar() ? first_.operand : second_.operand);
  }

 private:
  static constexpr uint32_t kLaneBits = sizeof(T) * 8;

  bool has_scalar() const { return mode_ == KSAN_SELECT_SCALAR; }

  Source Read(Space space, const VectorOperand& operand) {
    return {space, operand, execution_.Read(space, operand.FootprintOf(lanes_), kBlockBytes)};
  }

  Source ReadRegister(uint32_t size) {
    return {Space::kRegister, VectorOperand({kCompareMaskRegister, 1, 0}, size * 8),
            execution_.Read(Space::kRegister, Footprint::Dense(kCompareMaskRegister, size), 1)};
  }

  Source ReadChoices(const KsanElementwise& call) {
    if (mode_ == KSAN_SELECT_BITS) {
      return Read(Space::kRegister, VectorOperand({kCompareMaskRegister, 1, 0}, 1));
    }
    const uint64_t address = has_scalar() ? call.sources[1].address
                                          : Load<uint32_t>(ReadRegister(sizeof(uint32_t)).data);
    return Read(Space::kUb, BitOperand(address, lanes_));
  }

  bool TakesFirst(uint64_t bit) const {
    return (Load<uint8_t>(choices_.data, bit / 8) >> bit % 8 & 1) != 0;
  }

  void Compute(uint64_t repeat, uint64_t lane, uint64_t count, std::byte* to) const {
    const uint64_t bit = choices_.operand.BitOffset(repeat, lane);
    const std::byte* first = first_.data + first_.operand.Offset(repeat, lane);
    const std::byte* second =
        second_.data + (has_scalar() ? 0 : second_.operand.Offset(repeat, lane));
    const uint64_t step = has_scalar() ? 0 : 1;
    const uint64_t whole_bytes = bit % 8 == 0 ? count / 8 : 0;
    Fastest<Blend<T>>()(to, choices_.data + bit / 8, first, second, has_scalar(), whole_bytes);
    for (uint64_t i = whole_bytes * 8; i < count; ++i) {
      // Blending has no branch for the data to mislead.
      const T taken = TakesFirst(bit + i) ? ~T{0} : 0;
      Store<T>(to + i * sizeof(T),
               (Load<T>(first, i) & taken) | (Load<T>(second, i * step) & ~taken));
    }
  }

  void Trace(shadow::Flow& flow) const {
    if (mode_ == KSAN_SELECT_ADDRESS) {
      flow.Steer(shadow::Bytes(Space::kRegister, kCompareMaskRegister, sizeof(uint32_t)));
    }
    const auto trace = [&](uint64_t repeat, uint64_t first_lane, uint64_t count) {
      flow.Compute(result_.BitsOf(repeat, first_lane, count),
                   choices_.BitsOf(repeat, first_lane, count), count);
      for (uint64_t lane = first_lane; lane < first_lane + count; ++lane) {
        const shadow::Bits second =
            has_scalar() ? second_.BitsOf(0, 0, 1) : second_.BitsOf(repeat, lane, 1);
        const bool takes_first = TakesFirst(choices_.operand.BitOffset(repeat, lane));
        flow.Move(result_.BitsOf(repeat, lane, 1),
                  takes_first ? first_.BitsOf(repeat, lane, 1) : second);
      }
    };
    ForEachRun(lanes_, trace, result_, choices_.operand);
  }

  Execution& execution_;
  VectorLanes lanes_;
  KsanSelectMode mode_;
  VectorOperand result_;
  Source choices_;
  Source first_;
  Source second_;
};

}  // namespace

KSAN_API void ksan_select(const KsanElementwise* call, uint32_t mode) {
  if (mode > KSAN_SELECT_ADDRESS) {
    ksan_out_of_range("selMode", mode, KSAN_SELECT_BITS, KSAN_SELECT_ADDRESS);
    return;
  }
  Core& core = Core::Current();
  const uint32_t bits = SizeInBits(KsanType(call->source_type));
  const auto lanes = VectorLanes::From(core.modes().mask, call->repeats, bits);
  if (lanes.count() == 0) {
    return;
  }
  core.Issue(Pipe::kV, call->name, [call = *call, lanes, bits, mode](Execution& execution) {
    execution.Count([&] { return ComputationOf(call, lanes); });
    if (bits == 16) {
      Selection<uint16_t>(execution, call, lanes, KsanSelectMode(mode)).Execute();
    } else {
      Selection<uint32_t>(execution, call, lanes, KsanSelectMode(mode)).Execute();
    }
  });
}

}  // namespace ksan::runtime
