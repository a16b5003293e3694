// Describes why a launch cannot go on.
#pragma once

#include <csignal>

#include "runtime/launch/core_slot.h"

namespace ksan::runtime {

// `stuck` are the cores that have not ended, and `started` counts blocks.
report::Finding DescribeDeadlock(std::span<CoreSlot* const> stuck, uint32_t started);

// The same for a launch that has taken more than its `seconds`.
report::Finding DescribeTimeout(std::span<CoreSlot* const> stuck, uint32_t started,
                                uint32_t seconds);

// Where a signal has found the core.
shadow::Stamp StampOfInterrupted(Core& core, const ucontext_t& context);

// From the handler of a signal that the core has raised.
report::Finding DescribeCrash(CoreSlot& slot, const siginfo_t& signal, const ucontext_t& context);

}  // namespace ksan::runtime
