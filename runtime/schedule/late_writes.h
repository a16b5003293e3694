// A pipe starts its instructions in order, but one's writes may land after the next has run.
//
// They are made at once all the same. When an instruction meets bytes that nothing orders it after,
// those go back to what they were while it runs, and are then written again.
#pragma once

#include <deque>

#include "shadow/context.h"

namespace ksan::runtime {

class LateWrites {
 public:
  // Call as an instruction declares the operand. `data` stands for its address.
  void Expose(const shadow::Event& event, const shadow::Operand& operand);
  void Delay(const shadow::Stamp& by, const shadow::Operand& operand, std::byte* data);
  // Call once the instruction has run.
  void Land();

  // They are known to have landed.
  void Forget(shadow::Pipe pipe) { writes_[Index(pipe)].clear(); }

 private:
  struct Write {
    shadow::Stamp by;
    const shadow::Region* region;
    std::vector<shadow::Range> ranges;
    std::byte* memory;  // Of the first range.
    std::vector<std::byte> before;
  };
  struct Undone {
    std::byte* memory;
    std::vector<std::byte> value;
  };

  void Undo(const Write& write, std::span<const shadow::Range> ranges);

  std::array<std::deque<Write>, shadow::kPipeCount> writes_;  // The latest first.
  std::vector<Undone> undone_;
};

}  // namespace ksan::runtime
