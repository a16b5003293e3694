// Comparisons, and the moves of the compare-mask register.
#include <array>

#include "runtime/abi/dav3510.h"
#include "runtime/abi/elementwise.h"
#include "runtime/numeric/types.h"
#include "runtime/vector/computation.h"
#include "runtime/vector/lanewise.h"

namespace ksan::runtime {
namespace {

using shadow::Footprint;
using shadow::Space;

constexpr uint32_t kMaskBytes = 16;
constexpr uint64_t kScratchAddress = 184 * 1024;

// The lowest bit of each of eight bytes.
std::byte GatherBits(uint64_t bytes) { return std::byte((bytes * 0x0102040810204080) >> 56); }

struct Comparison {
  KsanElementwise call;
  VectorLanes lanes;
  LaneFunction function;
  Space result_space;

  void operator()(Execution& execution) const {
    execution.Count([&] { return ComputationOf(call, lanes); });
    const uint32_t bits = SizeInBits(KsanType(call.source_type));
    const std::array sources{VectorOperand(call.sources[0], bits),
                             VectorOperand(call.sources[call.source_count - 1], bits)};
    const std::byte* first = execution.Read(Space::kUb, sources[0].FootprintOf(lanes), kBlockBytes);
    const std::byte* second =
        call.source_count == 1
            ? first
            : execution.Read(Space::kUb, sources[1].FootprintOf(lanes), kBlockBytes);
    const bool to_ub = result_space == Space::kUb;
    const VectorOperand result =
        BitOperand(to_ub ? call.result.address : kCompareMaskRegister, lanes);
    const uint64_t repeat_bytes = to_ub ? result.repeat_stride : kMaskBytes;
    std::byte* to = execution.Write(result_space,
                                    Footprint::Dense(result.address, lanes.repeats * repeat_bytes),
                                    to_ub ? kBlockBytes : 1);
    for (int i = 0; to_ub && i < call.source_count; ++i) {
      CheckOverlap(execution, lanes, result, sources[i], i == 0 ? "src0" : "src1");
    }
    execution.Trace([&](shadow::Flow& flow) {
      const auto trace = [&](uint64_t repeat, uint64_t lane, uint64_t count) {
        const shadow::Bits flags{result_space, result.BitsOf(repeat, lane, count).first, count};
        for (int i = 0; i < call.source_count; ++i) {
          flow.Compute(flags, sources[i].BitsOf(repeat, lane, count), count);
        }
      };
      ForEachRun(lanes, trace, sources[0], sources[1]);
    });
    for (uint64_t repeat = 0; repeat < lanes.repeats; ++repeat) {
      std::array<std::byte, kMaskBytes * 8> flags{};
      const auto compare = [&](uint64_t, uint64_t lane, uint64_t count) {
        function(&flags[lane], first + sources[0].Offset(repeat, lane),
                 second + sources[1].Offset(repeat, lane), &flags[lane], count);
      };
      ForEachRun(lanes.Only(repeat), compare, sources[0], sources[1]);
      for (uint64_t i = 0; i < repeat_bytes; ++i) {
        *to++ = GatherBits(Load<uint64_t>(flags.data(), i));
      }
    }
  }
};

void IssueComparison(Core& core, const KsanElementwise& call, const VectorLanes& lanes,
                     Space result_space) {
  if (lanes.repeats != 0) {
    core.Issue(Pipe::kV, call.name, Comparison{call, lanes, FunctionOf(core, call), result_space});
  }
}

void IssueMove(const char* name, Space to_space, uint64_t to, Space from_space, uint64_t from) {
  Core::Current().Issue(Pipe::kV, name, [=](Execution& execution) {
    const std::byte* source =
        execution.Read(from_space, Footprint::Dense(from, kMaskBytes), kMaskBytes);
    std::byte* result = execution.Write(to_space, Footprint::Dense(to, kMaskBytes), kMaskBytes);
    execution.Trace([&](shadow::Flow& flow) {
      flow.Move(shadow::Bytes(to_space, to, kMaskBytes),
                shadow::Bytes(from_space, from, kMaskBytes));
    });
    std::memcpy(result, source, kMaskBytes);
  });
}

}  // namespace

KSAN_API void ksan_compare(const KsanElementwise* call) {
  const uint32_t bits = SizeInBits(KsanType(call->source_type));
  IssueComparison(Core::Current(), *call, VectorLanes::From({}, call->repeats, bits), Space::kUb);
}

KSAN_API void ksan_compare_masked(const KsanElementwise* call) {
  Core& core = Core::Current();
  const uint32_t bits = SizeInBits(KsanType(call->source_type));
  IssueComparison(core, *call, VectorLanes::From(core.modes().mask, call->repeats, bits),
                  Space::kUb);
}

KSAN_API void ksan_compare_to_register(const KsanElementwise* call) {
  Core& core = Core::Current();
  const auto lanes =
      VectorLanes::From(core.modes().mask, call->repeats, SizeInBits(KsanType(call->source_type)));
  if (lanes.repeats > 1) {
    core.Unsupported("a comparison of more than one repeat into the compare-mask register");
  }
  IssueComparison(core, *call, lanes, Space::kRegister);
}

KSAN_API void ksan_load_compare_mask(uint64_t address) {
  IssueMove("set_cmpmask", Space::kRegister, kCompareMaskRegister, Space::kUb, address);
}

KSAN_API void ksan_store_compare_mask(uint64_t address) {
  IssueMove("get_cmpmask", Space::kUb, address, Space::kRegister, kCompareMaskRegister);
}

KSAN_API void ksan_stage_compare_mask(uint32_t value) {
  Core& core = Core::Current();
  const uint64_t address = core.machine().chip().arch == 3510 ? KSAN_RESERVED_UB : kScratchAddress;
  core.Issue(Pipe::kV, "set_cmpmask", [value, address](Execution& execution) {
    const auto scratch = Footprint::Dense(address, kBlockBytes);
    std::byte* staged = execution.Write(Space::kUb, scratch, kBlockBytes);
    execution.LeaveUndefined(Space::kUb, scratch);
    for (uint32_t at = 0; at < kBlockBytes; at += sizeof(value)) {
      Store(staged + at, value);
    }
    const auto mask = Footprint::Dense(kCompareMaskRegister, kMaskBytes);
    std::memcpy(execution.Write(Space::kRegister, mask, 1), staged, kMaskBytes);
  });
}

}  // namespace ksan::runtime
