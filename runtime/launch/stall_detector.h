// Tells a polling loop that can never end from one that counts its tries.
//
// While nothing else changes, a core whose registers, stack and UB come back to what they were
// will go round for ever. The state is sampled where the kernel's stack is at its shallowest,
// since below that it holds leftovers of the runtime's own frames.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace ksan::runtime {

class StallDetector {
 public:
  // `progress` changes whenever something happens that the core might see.
  void NoteSpin(uint64_t progress);

  // While this holds, call Sample on each entry to the runtime.
  bool IsWatching(uint64_t progress) const;
  void Sample(uintptr_t stack_end, std::span<const std::byte> ub);

  bool IsStalled(uint64_t progress) const { return has_repeated_ && progress == progress_; }

 private:
  uint64_t progress_ = 0;
  uint64_t spins_ = 0;
  uintptr_t shallowest_ = 0;
  std::optional<size_t> first_state_;
  uint64_t first_state_spin_ = 0;
  bool has_repeated_ = false;
};

}  // namespace ksan::runtime
