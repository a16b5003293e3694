// A request turned into one call of the operator, up to its launch.
#pragma once

#include "sdk/opcheck/request.h"

namespace ksan::opcheck {

struct Plan {
  // One for each tensor of the call, inputs first.
  struct Entry {
    TensorSpec spec;  // With its type and shape.
    size_t parameter;
    size_t member;
    std::string label;  // The name, with its index in a list.
    // An output that has an input's name is that entry's memory.
    std::optional<size_t> same_as;
    std::optional<std::vector<std::byte>> values;
  };

  op::Tensor& TensorOf(const Entry& entry) {
    return (entry.spec.is_output ? call.outputs : call.inputs)[entry.parameter][entry.member];
  }

  std::vector<Entry> entries;
  op::Call call;
  size_t combination = 0;
  std::optional<op::Tiling> tiling;  // None if every output is empty.
};

// Makes the values, and runs the operator's inference and tiling.
Plan MakePlan(const op::Operator& op, const Request& request);

}  // namespace ksan::opcheck
