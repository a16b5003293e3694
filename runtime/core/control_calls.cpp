// The C interface to a core's identity, modes, flags and barriers.
#include <fmt/format.h>

#include "runtime/abi/core.h"
#include "runtime/core/core.h"

namespace ksan::runtime {
namespace {

constexpr uint64_t kCtrlCounterMode = uint64_t{1} << 56;
constexpr uint32_t kFirstReservedId = 6;

void SetCounterMode(Core& core, bool is_on) {
  if (is_on && !core.modes().mask.counter) {
    core.modes().counter_set = core.StampOf(Pipe::kS, "SetMaskCount");
  }
  core.modes().mask.counter = is_on;
}

// None if the flag does nothing on this core.
std::optional<Flag> FlagOf(Core& core, uint32_t from, uint32_t to, int64_t id) {
  if (from == KSAN_PIPE_ALL || to == KSAN_PIPE_ALL) {
    core.InvalidParameter("a flag goes from one pipe to another, and PIPE_ALL is not one");
  }
  const auto source = core.OwnPipe(from);
  const auto target = core.OwnPipe(to);
  if (!source || !target) {
    return std::nullopt;
  }
  return Flag{*source, *target, static_cast<uint32_t>(id) % Pipes::kEventIds};
}

void CheckEventId(Core& core, Flag flag, int64_t id, const char* operation) {
  if (!core.machine().shadow().tools().synccheck) {
    return;
  }
  if (id != flag.id) {
    core.flag_check().ReportInvalidId(
        core.StampOf(flag.from, operation),
        fmt::format("the id is {}, outside 0 to {}", id, Pipes::kEventIds - 1));
  } else if (flag.id >= kFirstReservedId && !core.queues().WasHandedOut(flag) &&
             core.scope().outermost() == nullptr) {
    core.flag_check().ReportInvalidId(
        core.StampOf(flag.from, operation),
        fmt::format("id {} is reserved for the compiler; hand-written ids are 0 to {}", id,
                    kFirstReservedId - 1));
  }
}

}  // namespace
}  // namespace ksan::runtime

using namespace ksan::runtime;

int64_t ksan_block_index() { return Core::Current().block_index(); }
int64_t ksan_block_count() { return Core::Current().block_count(); }
int64_t ksan_subblock_index() { return Core::Current().subblock_index(); }
int64_t ksan_subblock_count() {
  const Core& core = Core::Current();
  return core.shape().CoresPerBlock(core.is_cube());
}
int64_t ksan_core_index() {
  const Core& core = Core::Current();
  return core.scheduler().NumberOnChip(core);
}

int64_t ksan_cycle() {
  Core& core = Core::Current();
  core.scheduler().NoteProgress();  // A loop that reads the clock may be timing itself out.
  return static_cast<int64_t>(core.NextCycle());
}

void ksan_set_mask(uint64_t high, uint64_t low) { Core::Current().modes().mask.bits = {low, high}; }
void ksan_set_counter_mode(int is_on) { SetCounterMode(Core::Current(), is_on != 0); }
void ksan_begin_counted_mask(uint32_t count) { Core::Current().modes().mask = {true, {count, 0}}; }
void ksan_end_counted_mask() { Core::Current().modes().mask = {}; }

uint64_t ksan_get_ctrl() {
  const Modes& modes = Core::Current().modes();
  return modes.ctrl | (modes.mask.counter ? kCtrlCounterMode : 0);
}

void ksan_set_ctrl(uint64_t value) {
  Core& core = Core::Current();
  core.modes().ctrl = value & ~kCtrlCounterMode;
  SetCounterMode(core, (value & kCtrlCounterMode) != 0);
}

void ksan_set_atomic_op(KsanAtomicOp op) {
  Core& core = Core::Current();
  core.modes().atomic.op = static_cast<AtomicOp>(op);
  if (op != KSAN_ATOMIC_NONE) {
    core.modes().atomic_set = core.StampOf(Pipe::kS, "SetAtomic");
  }
}

void ksan_set_atomic_type(KsanType type) { Core::Current().modes().atomic.type = type; }

void ksan_set_flag(uint32_t from, uint32_t to, int64_t id) {
  Core& core = Core::Current();
  const auto flag = FlagOf(core, from, to, id);
  if (!flag) {
    return;
  }
  CheckEventId(core, *flag, id, "SET_FLAG");
  // A flag from a pipe to itself comes down to a barrier.
  from == to ? core.Barrier(flag->from) : core.SetFlag(*flag);
}

void ksan_wait_flag(uint32_t from, uint32_t to, int64_t id) {
  Core& core = Core::Current();
  if (const auto flag = FlagOf(core, from, to, id); flag && from != to) {
    core.WaitFlag(*flag);
  }
}

void ksan_barrier(uint32_t pipe) {
  Core& core = Core::Current();
  if (pipe == KSAN_PIPE_ALL) {
    core.DrainPipes();
  } else if (pipe == KSAN_PIPE_S) {
    core.InvalidParameter("the scalar unit takes no barrier; it keeps its own order");
  } else if (const auto own = core.OwnPipe(pipe)) {
    core.Barrier(*own);
  }
}
