// What the machine tells the checkers: memories, and the accesses of each instruction to them.
#pragma once

#include <span>
#include <variant>

#include "shadow/footprint.h"
#include "shadow/memcheck/partition.h"
#include "shadow/racecheck/history.h"
#include "shadow/range_map.h"
#include "shadow/space.h"
#include "shadow/stamp.h"

namespace ksan::shadow {

inline constexpr size_t kCacheLine = 64;

// Why bits are undefined.
struct Taint {
  uint32_t first_read = 0;  // See InitCheck; 0 if nothing has read them.
  bool is_computed = false;
  bool is_flag = false;  // One bit for a whole lane, as a comparison gives.

  bool operator==(const Taint&) const = default;
};

// A GM allocation, or one of a core's own memories.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): it keeps threads apart.
struct Region {
  Region(Space space, Range bytes, uint64_t requested)
      : space(space), bytes(bytes), requested(requested), history(bytes, space == Space::kGm) {}

  // What may be accessed.
  Range valid() const { return is_freed ? Range{bytes.begin, bytes.begin} : bytes; }

  Space space;
  Range bytes;
  uint64_t requested;  // The rest is padding.
  std::string name;    // Of the last tensor that was declared to fill it, if any.
  Stamp allocated;
  Stamp freed;
  bool is_freed = false;
  bool is_shared_with_host = false;
  TaskId signalled_in = kHostTask;  // The last launch to write what may be a flag here.

  Partition partition;
  // Blocks on other threads read what is above, so what changes gets cache lines of its own.
  alignas(kCacheLine) History history;
  RangeMap<Taint> undefined_bits;
  RangeMap<std::monostate> unused;
};

// A part of an on-chip memory that the program set aside.
struct Buffer {
  Range bytes;
  const char* description = "";
  PlaceId created = 0;
  PlaceId released = 0;
};

struct alignas(kCacheLine) Operand {
  Footprint footprint;
  Range hull;
  uint64_t origin = 0;  // In GM, the pointer that its tensor was given, if known.
  Space space = Space::kGm;
  Mode mode = Mode::kRead;
  uint8_t atomic_kind = 0;  // See Access.
  uint32_t alignment = 1;
  Region* region = nullptr;        // The one that the operand was derived from, if any.
  const Buffer* buffer = nullptr;  // Likewise.
  bool is_released = false;        // Its buffer had been given back when the access was issued.
  bool is_unbound = false;         // It comes from a tensor that was never given memory.
  bool is_host_memory = false;
  bool is_plainly_inside = false;  // Whoever made it has seen that MayBreakBounds is false.

  bool is_legal() const { return region != nullptr && region->valid().Contains(hull); }
};

struct CoreShadow;
struct TileCall;

// One instruction, or one host call.
struct Event {
  Stamp stamp;
  CoreShadow* core = nullptr;
  std::span<const Operand> operands;
  bool may_overtake = false;        // Instructions that were issued before it are still queued.
  bool reads_for_host = false;      // What it reads leaves the device.
  const TileCall* tiles = nullptr;  // If it is part of a call that takes tiles.
};

}  // namespace ksan::shadow
