// The C interface to mutexes, which checks that their calls come in pairs.
#include <fmt/format.h>

#include "runtime/abi/core.h"
#include "runtime/core/core.h"

namespace ksan::runtime {
namespace {

// None if the call does nothing.
std::optional<Pipe> PipeOfLock(Core& core, uint32_t pipe, uint64_t id) {
  if (!core.rules().has_mutexes) {
    core.Unsupported(fmt::format("a mutex on {}", core.machine().chip().name));
  }
  if (pipe == KSAN_PIPE_ALL) {
    core.InvalidParameter("a mutex is held by one pipe, and PIPE_ALL is not one");
  } else if (id >= Mutexes::kIds) {
    core.InvalidParameter(
        fmt::format("the mutex id is {}, outside 0 to {}", id, Mutexes::kIds - 1));
  } else {
    return core.OwnPipe(pipe);
  }
  return std::nullopt;
}

}  // namespace
}  // namespace ksan::runtime

using namespace ksan::runtime;

void ksan_mutex_lock(uint32_t pipe, uint64_t id, int is_blocking) {
  Core& core = Core::Current();
  const std::optional<Pipe> own = PipeOfLock(core, pipe, id);
  if (!own) {
    return;
  }
  const ksan::shadow::Stamp by = core.StampOf(*own, "GET_BUF");
  if (const auto holder =
          std::exchange(core.mutexes().HolderOf(id), {{*own, is_blocking != 0, by}})) {
    core.InvalidParameter(
        fmt::format("mutex {} is locked again while {} holds it", id, Name(holder->pipe)));
  }
  if (is_blocking != 0) {
    core.mutexes().Acquire(*own, id, by);
    core.AwaitScalarUnit();
  }
}

void ksan_mutex_unlock(uint32_t pipe, uint64_t id, int is_blocking) {
  Core& core = Core::Current();
  const std::optional<Pipe> own = PipeOfLock(core, pipe, id);
  if (!own) {
    return;
  }
  const auto holder = std::exchange(core.mutexes().HolderOf(id), std::nullopt);
  if (!holder || holder->pipe != own || holder->is_blocking != (is_blocking != 0)) {
    core.InvalidParameter(
        fmt::format("mutex {} is unlocked, but {} has not locked it in this mode", id, Name(*own)));
  }
  core.mutexes().Release(*own, id, core.StampOf(*own, "RLS_BUF"));
  core.AwaitScalarUnit();
}

int32_t ksan_mutex_id_allocate() {
  constexpr int32_t kFirstReserved = 28;
  Core& core = Core::Current();
  const int32_t id = std::countr_one(core.modes().allocated_mutexes);
  if (id >= kFirstReserved) {
    core.InvalidParameter(fmt::format("all {} mutex ids are in use", kFirstReserved));
    return kFirstReserved - 1;
  }
  core.modes().allocated_mutexes |= 1U << id;
  return id;
}

void ksan_mutex_id_release(uint32_t id) {
  Core::Current().modes().allocated_mutexes &= ~(1U << id % Mutexes::kIds);
}
