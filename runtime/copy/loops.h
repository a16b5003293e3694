// The two loops that dav-3510 can put around each copy between GM and UB.
#pragma once

#include <array>

#include "runtime/abi/dav3510.h"
#include "runtime/core/core.h"

namespace ksan::runtime {

struct CopyLoops {
  bool is_on;
  std::array<KsanCopyLoop, 2> loops;
};

CopyLoops& CopyLoopsOf(Core& core, bool into_ub);

// Calls issue(KsanBursts) for each turn of the loops.
template <typename Issue>
void ForEachTurn(Core& core, bool into_ub, const KsanBursts& bursts, Issue issue) {
  if (core.machine().chip().arch != 3510 || !CopyLoopsOf(core, into_ub).is_on) [[likely]] {
    issue(bursts);
    return;
  }
  const auto [inner, outer] = CopyLoopsOf(core, into_ub).loops;
  for (uint64_t j = 0; j < outer.count; ++j) {
    for (uint64_t i = 0; i < inner.count; ++i) {
      KsanBursts turn = bursts;
      turn.source += j * outer.source_stride + i * inner.source_stride;
      turn.destination += j * outer.destination_stride + i * inner.destination_stride;
      issue(turn);
    }
  }
}

}  // namespace ksan::runtime
