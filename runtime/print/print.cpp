#include "runtime/abi/print.h"

#include <fmt/core.h>

#include "runtime/abi/diagnostics.h"
#include "runtime/abi/host.h"
#include "runtime/core/core.h"
#include "runtime/numeric/types.h"
#include "runtime/print/format.h"
#include "runtime/print/output.h"
#include "runtime/print/tensor_text.h"
#include "runtime/schedule/core_schedule.h"

namespace ksan::runtime {
namespace {

constexpr uint64_t kMaxDumpBytes = 30 << 10;
constexpr uint32_t kMaxDumpRank = 8;
// Below this lie null and the offsets into on-chip memories.
constexpr uint64_t kLowestHostAddress = 1 << 20;

// A string in GM ends with its allocation at the latest. Others are literals or on the stack.
std::string ReadString(uint64_t address, size_t limit) {
  const auto* host = reinterpret_cast<const char*>(address);
  if (address < kLowestHostAddress) {
    return address == 0 ? "(null)" : fmt::format("{:#x}", address);
  }
  if (ksan_is_device_address(host) == 0) {
    return {host, strnlen(host, limit)};
  }
  std::string text;
  std::byte letter{};
  while (text.size() < limit &&
         Core::Current().Peek(shadow::Space::kGm, address + text.size(), {&letter, 1}) &&
         letter != std::byte{0}) {
    text += static_cast<char>(letter);
  }
  return text;
}

std::string Message(const char* format, std::span<const KsanPrintArgument> arguments) {
  Formatted formatted =
      Format(ReadString(reinterpret_cast<uint64_t>(format), SIZE_MAX), arguments, ReadString);
  if (formatted.lacks_arguments) {
    Core::Current().InvalidParameter("printf's format has more conversions than arguments");
  }
  return std::move(formatted.text);
}

void EmitFromBlock(std::string_view text) {
  Core& core = Core::Current();
  const uint32_t per_block = core.shape().CoresPerBlock(core.is_cube());
  Emit(core, fmt::format("[{} Block {}/{}] {}", core.is_cube() ? "AIC" : "AIV",
                         core.block_index() * per_block + core.subblock_index(),
                         core.block_count() * per_block, text));
}

}  // namespace

KSAN_API int ksan_print(const char* format, const KsanPrintArgument* arguments, uint32_t count) {
  const std::string text = Message(format, {arguments, count});
  EmitFromBlock(text);
  return static_cast<int>(text.size());
}

KSAN_API int ksan_printf(const char* format, ...) {
  va_list list;
  va_start(list, format);
  const auto arguments =
      CollectArguments(ReadString(reinterpret_cast<uint64_t>(format), SIZE_MAX), list);
  va_end(list);
  return ksan_print(format, arguments.data(), arguments.size());
}

KSAN_API void ksan_fail_assertion(const char* condition, const char* file, uint32_t line,
                                  const char* format, const KsanPrintArgument* arguments,
                                  uint32_t count) {
  std::string message = Message(format, {arguments, count});
  message.erase(message.find_last_not_of('\n') + 1);
  EmitFromBlock(fmt::format("[ASSERT] {}:{}: Assertion `{}' {}\n", file, line, condition, message));
  ksan_trap(
      fmt::format("assertion `{}' failed{}{}", condition, message.empty() ? "" : ": ", message)
          .c_str());
}

KSAN_API void ksan_dump(const KsanDump* dump) {
  Core& core = Core::Current();
  if (dump->rank > kMaxDumpRank) {
    ksan_out_of_range("shapeDim", dump->rank, 0, kMaxDumpRank);
    return;
  }
  // As with an instruction, a core passes over a memory of the other type of core.
  if (dump->space != KSAN_GM &&
      !HasMemory(core.is_cube(), static_cast<shadow::Space>(dump->space))) {
    return;
  }
  const uint64_t size = uint64_t{dump->count} * SizeInBits(dump->type) / 8;
  if (size > kMaxDumpBytes) {
    Emit(core, DumpHeading(*dump) + "(not printed: the device dumps at most 30 KiB at once)\n");
    return;
  }
  if (core.schedule() != nullptr) {
    core.schedule()->LetAllGo();
  }
  std::vector<std::byte> bytes(size);
  const bool readable =
      size == 0 || core.Peek(static_cast<shadow::Space>(dump->space), dump->address, bytes);
  Emit(core, DumpHeading(*dump) +
                 (readable ? DumpElements(*dump, bytes) : "(not printed: out of bounds)\n"));
}

KSAN_API void ksan_print_time_stamp(uint32_t label, uint64_t cycle) {
  Emit(Core::Current(),
       fmt::format("descId is {}, rsv is 0, timeStamp is {}, pcPtr is 0, entry is 0.\n", label,
                   cycle));
}

}  // namespace ksan::runtime
