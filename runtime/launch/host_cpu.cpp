#include "runtime/launch/host_cpu.h"

#include <capstone.h>

#include <array>
#include <string_view>

namespace ksan::runtime {
namespace {

#if defined(__x86_64__)

constexpr cs_arch kArch = CS_ARCH_X86;
constexpr cs_mode kMode = CS_MODE_64;
constexpr size_t kLongestInstruction = 15;
constexpr std::array kPreserved = {3, 6, 12, 13, 14, 15};

std::optional<FaultingAccess> AccessOf(const cs_insn& instruction, const ucontext_t& context) {
  // Capstone takes some vector stores for loads; the page fault's own code is never wrong.
  constexpr greg_t kFaultOnWrite = 2;
  const bool is_write = (context.uc_mcontext.gregs[REG_ERR] & kFaultOnWrite) != 0;
  const cs_x86& details = instruction.detail->x86;
  for (const cs_x86_op& operand : std::span(details.operands, details.op_count)) {
    if (operand.type == X86_OP_MEM) {
      return FaultingAccess{operand.size, is_write};
    }
  }
  return std::nullopt;
}

#elif defined(__aarch64__)

constexpr cs_arch kArch = CS_ARCH_ARM64;
constexpr cs_mode kMode = CS_MODE_ARM;
constexpr size_t kLongestInstruction = 4;
constexpr std::array kPreserved = {19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29};

// The size is in the mnemonic's last letter, or else in the first register's name.
std::optional<FaultingAccess> AccessOf(const cs_insn& instruction, const ucontext_t& /*context*/) {
  const std::string_view name = instruction.mnemonic;
  if (!name.starts_with("ld") && !name.starts_with("st")) {
    return std::nullopt;
  }
  constexpr std::string_view kLetters = "bhswdxqv";
  constexpr std::array<uint64_t, 8> kSizes = {1, 2, 4, 4, 8, 8, 16, 16};
  const bool is_narrow = name.ends_with('b') || name.ends_with('h') || name.ends_with("sw");
  const size_t letter = kLetters.find(is_narrow ? name.back() : instruction.op_str[0]);
  const uint64_t registers = name.find('p') != std::string_view::npos ? 2 : 1;
  return FaultingAccess{registers * (letter < kSizes.size() ? kSizes[letter] : 16),
                        name.starts_with("st")};
}

#else
#error "ksan runs on x86-64 and aarch64"
#endif

}  // namespace

#if defined(__x86_64__)
uintptr_t PcOf(const ucontext_t& context) { return context.uc_mcontext.gregs[REG_RIP]; }
uintptr_t FrameOf(const ucontext_t& context) { return context.uc_mcontext.gregs[REG_RBP]; }
#else
uintptr_t PcOf(const ucontext_t& context) { return context.uc_mcontext.pc; }
uintptr_t FrameOf(const ucontext_t& context) { return context.uc_mcontext.regs[29]; }
#endif

std::span<const int> PreservedRegisters() { return kPreserved; }

std::optional<FaultingAccess> DecodeFault(const ucontext_t& context) {
  csh decoder = 0;
  if (cs_open(kArch, kMode, &decoder) != CS_ERR_OK) {
    return std::nullopt;
  }
  cs_option(decoder, CS_OPT_DETAIL, CS_OPT_ON);
  std::optional<FaultingAccess> access;
  cs_insn* instruction = nullptr;
  const uintptr_t pc = PcOf(context);
  if (cs_disasm(decoder, reinterpret_cast<const uint8_t*>(pc), kLongestInstruction, pc, 1,
                &instruction) == 1) {
    access = AccessOf(*instruction, context);
    cs_free(instruction, 1);
  }
  cs_close(&decoder);
  return access;
}

}  // namespace ksan::runtime
