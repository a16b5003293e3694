// Who made an access, and when.
#pragma once

#include <cstdint>

#include "shadow/order/clock.h"
#include "shadow/order/task_order.h"

namespace ksan::shadow {

// An operation's name and its call stack, which the machine keeps. 0 is no place.
using PlaceId = uint32_t;

// A launch's vector cores are numbered from 0, and its cube cores from this.
inline constexpr uint32_t kFirstCubeCore = 1 << 17;
inline constexpr uint32_t kNoCore = UINT32_MAX;

enum class Mode : uint8_t { kRead, kWrite, kAtomic };

// Whether the compiler orders an access against those that conflict with it.
enum class AutoSync : uint8_t {
  kOff,
  kOn,
  kUnsure,  // It is on, but the access goes through a raw pointer that it may not follow.
};

// The compiler puts barriers between vector instructions, and flags between the scalar unit and
// the other pipes of a vector core. It puts nothing else.
inline bool CompilerOrders(Pipe first, Pipe second) {
  return (first == Pipe::kV && second == Pipe::kV) || (first == Pipe::kS) != (second == Pipe::kS);
}

struct Stamp {
  TaskId task = kHostTask;
  uint32_t core = kNoCore;
  uint32_t time = 0;
  uint32_t serial = 0;  // In program order, within its block or on the host.
  PlaceId place = 0;
  Pipe pipe = Pipe::kS;
  AutoSync auto_sync = AutoSync::kOff;
  bool is_cached : 1 = false;  // Made through the scalar unit's cache of GM.
  // Flags in L0C itself order it against other pipes' accesses of this kind.
  bool is_interlocked : 1 = false;
  bool hands_over : 1 = false;   // It flips those flags, so its own pipe must wait for them too.
  bool stays_ahead : 1 = false;  // No later instruction of its pipe overtakes it.

  bool on_core() const { return core != kNoCore; }
  bool is_scalar() const { return on_core() && pipe == Pipe::kS; }
  bool SharesPipeWith(const Stamp& other) const {
    return task == other.task && core == other.core && pipe == other.pipe;
  }
};

}  // namespace ksan::shadow
