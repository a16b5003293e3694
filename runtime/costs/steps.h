// Which basic vector instructions stand for a function that is none of them.
#pragma once

#include <span>
#include <string_view>

#include "runtime/abi/elementwise.h"

namespace ksan::runtime::costs {

// The intrinsic that does `op`, or else the call of the advanced API.
std::string_view NameOf(KsanLaneOp op, uint32_t source_count);

// So many instructions of this name, each over all the elements.
struct Steps {
  std::string_view name;
  uint32_t count = 1;
};

// No costs are published for the advanced API, so these are assumed from each function's formula.
std::span<const Steps> StepsOf(std::string_view series);

}  // namespace ksan::runtime::costs
