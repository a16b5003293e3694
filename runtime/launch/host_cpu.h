// All that the runtime knows of the host's processor: x86-64 or aarch64.
#pragma once

#include <ucontext.h>

#include <cstdint>
#include <optional>
#include <span>

namespace ksan::runtime {

uintptr_t PcOf(const ucontext_t& context);
uintptr_t FrameOf(const ucontext_t& context);

struct FaultingAccess {
  uint64_t size;
  bool is_write;
};

// Decodes the instruction that faulted on a data address.
std::optional<FaultingAccess> DecodeFault(const ucontext_t& context);

// The DWARF numbers of the registers that a call preserves.
std::span<const int> PreservedRegisters();

}  // namespace ksan::runtime
