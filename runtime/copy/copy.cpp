// Copies that move bytes unchanged.
#include "runtime/abi/copy.h"

#include "runtime/copy/atomic.h"
#include "runtime/copy/bursts.h"
#include "runtime/copy/loops.h"
#include "runtime/core/core.h"

namespace ksan::runtime {
namespace {

using shadow::Space;

template <Space kTo, Space kFrom>
void IssueCopy(Core& core, Pipe pipe, const char* name, const KsanBursts& bursts,
               uint32_t gm_alignment) {
  if (IsEmpty(bursts)) {
    return;
  }
  core.Issue(pipe, name, [bursts, gm_alignment](Execution& execution) {
    const auto alignment = [&](Space space) {
      return space == Space::kGm ? gm_alignment : kUbAlignment;
    };
    const std::byte* from = execution.Read(kFrom, SourceOf(bursts), alignment(kFrom));
    std::byte* to = execution.Write(kTo, DestinationOf(bursts), alignment(kTo));
    execution.Trace([&](shadow::Flow& flow) { TraceMove(flow, bursts, kTo, kFrom); });
    MoveBytes(bursts, to, from);
  });
}

}  // namespace

KSAN_API void ksan_copy_in(const KsanBursts* bursts, uint32_t gm_alignment) {
  Core& core = Core::Current();
  ForEachTurn(core, true, *bursts, [&](const KsanBursts& turn) {
    IssueCopy<Space::kUb, Space::kGm>(core, Pipe::kMte2, "copy_gm_to_ubuf", turn, gm_alignment);
  });
}

KSAN_API void ksan_copy_out(const KsanBursts* bursts, uint32_t gm_alignment) {
  Core& core = Core::Current();
  ForEachTurn(core, false, *bursts, [&](const KsanBursts& turn) {
    if (core.modes().atomic.op == AtomicOp::kNone) {
      IssueCopy<Space::kGm, Space::kUb>(core, Pipe::kMte3, "copy_ubuf_to_gm", turn, gm_alignment);
    } else {
      IssueAtomicCopy(core, turn, gm_alignment);
    }
  });
}

KSAN_API void ksan_copy_within_ub(const KsanBursts* bursts) {
  IssueCopy<Space::kUb, Space::kUb>(Core::Current(), Pipe::kV, "copy_ubuf_to_ubuf", *bursts, 1);
}

}  // namespace ksan::runtime
