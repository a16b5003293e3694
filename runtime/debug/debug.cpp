#include "runtime/debug/debug.h"

#include <cstdlib>
#include <vector>

#include "runtime/core/core.h"

// Every member is one 64-bit word.
struct KsanDebugTable {
  const void* rows;
  uint64_t count;
};

extern "C" {
[[gnu::visibility("default")]] KsanDebugTable ksan_debug_allocations;
[[gnu::visibility("default")]] KsanDebugTable ksan_debug_blocks;

// The barrier keeps the calls.
[[gnu::visibility("default"), gnu::noinline]] void ksan_debug_finding() {
  asm volatile("" ::: "memory");
}
}

namespace ksan::runtime {
namespace {

struct MemoryRow {
  shadow::Range bytes;
  const std::byte* data = nullptr;
};

// A debugger tells which block it has stopped in by the stack.
struct BlockRow {
  shadow::Range stack;
  const char* kernel_symbol = nullptr;
  uint64_t index = 0;
  uint64_t count = 0;
  MemoryRow ub;
};

}  // namespace

bool IsDebugged() {
  static const bool is_debugged = std::getenv("KSAN_DEBUGGER") != nullptr;
  return is_debugged;
}

void ShowMemoryToDebugger(const GlobalMemory& memory) {
  if (!IsDebugged()) {
    return;
  }
  // Never destroyed, since static objects may launch from their destructors.
  static auto& rows = *new std::vector<MemoryRow>;
  rows.clear();
  memory.ForEachLive([](const Allocation& live) {
    rows.push_back(
        {{live.region.bytes.begin, live.region.bytes.begin + live.region.requested}, live.data});
  });
  ksan_debug_allocations = {rows.data(), rows.size()};
}

void ShowBlockToDebugger(Core& core, const char* kernel_symbol) {
  if (!IsDebugged()) {
    return;
  }
  static auto& rows = *new std::vector<BlockRow>;
  rows.resize(std::max<size_t>(rows.size(), core.number() + 1));
  const LocalMemory ub = core.memory(shadow::Space::kUb);
  rows[core.number()] = {core.stack(),
                         kernel_symbol,
                         shadow::BlockOf(core.id()).index,
                         uint64_t{core.block_count()} * core.shape().CoresPerBlock(core.is_cube()),
                         {ub.region != nullptr ? ub.region->bytes : shadow::Range{}, ub.data}};
  ksan_debug_blocks = {rows.data(), rows.size()};
}

void StopInDebugger() { ksan_debug_finding(); }

}  // namespace ksan::runtime
