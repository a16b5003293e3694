#pragma once

#include "runtime/abi/copy.h"
#include "runtime/core/core.h"

namespace ksan::runtime {

// Combines the bursts at `from` with those at `to`.
void CombineAtomically(AtomicMode mode, const KsanBursts& bursts, std::byte* to,
                       const std::byte* from);

// Combines UB with what GM holds, by the operation and element type of the core's atomic mode.
void IssueAtomicCopy(Core& core, const KsanBursts& bursts, uint32_t gm_alignment);

}  // namespace ksan::runtime
