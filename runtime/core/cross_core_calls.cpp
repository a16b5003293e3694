// The C interface to synchronisation between cores.
#include <fmt/format.h>

#include "runtime/abi/core.h"
#include "runtime/core/core.h"
#include "runtime/core/pipe_numbers.h"
#include "runtime/core/rendezvous.h"

namespace ksan::runtime {
namespace {

using shadow::Footprint;
using shadow::Space;

// Libraries use addresses as keys, and no address has these bits.
enum KeyKind : uint64_t { kFlagKey = 1, kSetsKey, kWaitsKey, kWorkspaceKey };

uint64_t KeyOf(KeyKind kind, uint64_t value) { return kind << 60 | value; }

uint64_t OwnRound(Core& core, KeyKind kind, uint32_t flag) {
  return core.scheduler().rendezvous().Ticket(
      KeyOf(kind, uint64_t{core.block_index()} << 4 | flag));
}

void Arrive(Core& core, Pipe pipe, uint64_t key, uint64_t round) {
  core.pipes().Submit(pipe, [&core, pipe, key, round](const shadow::Clock& at_issue) {
    shadow::CoreOrder& order = core.shadow().order;
    order.Acquire(pipe, at_issue);
    core.scheduler().rendezvous().Arrive(key, round, order.Export(order.Release(pipe)));
    core.NoteProgress();
  });
}

void Await(Core& core, const char* operation, uint64_t key, uint64_t round, uint32_t arrivals) {
  const Rendezvous::Round& met = core.scheduler().rendezvous().RoundOf(key, round);
  core.scheduler().WaitUntil(core.StampOf(Pipe::kS, operation),
                             [&] { return met.arrivals >= arrivals; });
  core.shadow().order.Import(Pipe::kS, met.known);
}

void UseWorkspace(Core& core, uint64_t address, uint64_t size, bool must_be_zero) {
  core.Issue(Pipe::kS, "synchronisation", [=](Execution& execution) {
    const Footprint footprint = Footprint::Dense(address, size);
    if (!must_be_zero) {
      execution.Write(Space::kGm, footprint, 1);
      return;
    }
    // Only the first word of each 32-byte slot counts.
    const std::byte* bytes = execution.Read(Space::kGm, footprint, 1);
    for (uint64_t slot = 0; slot < size; slot += 32) {
      uint32_t word = 0;
      std::memcpy(&word, bytes + slot, sizeof word);
      // Outside the allocation the word is poison, which is reported as such.
      if (word != 0 && word != UINT32_MAX) {
        execution.InvalidParameter("the GM workspace must hold zeros before its first use");
        return;
      }
    }
  });
}

}  // namespace
}  // namespace ksan::runtime

using namespace ksan::runtime;

void ksan_cross_core_set(uint32_t pipe, uint32_t mode, uint32_t id) {
  Core& core = Core::Current();
  if (mode != 0) {
    core.Unsupported(fmt::format("cross-core mode {}, which needs a kernel with cube cores", mode));
  }
  std::optional<Pipe> own = VectorPipe(pipe);
  if (!own || own == Pipe::kS) {
    core.InvalidParameter("a vector core sets a cross-core flag on PIPE_V, PIPE_MTE2 or PIPE_MTE3");
    own = Pipe::kS;
  }
  core.flag_check().SetAcrossCores(id, core.StampOf(*own, "SET_FLAG"));
  Arrive(core, *own, KeyOf(kFlagKey, id), OwnRound(core, kSetsKey, id));
}

void ksan_cross_core_wait(uint32_t id) {
  Core& core = Core::Current();
  core.flag_check().WaitAcrossCores(id);
  Await(core, "WAIT_FLAG_DEV", KeyOf(kFlagKey, id), OwnRound(core, kWaitsKey, id),
        core.block_count());
}

void ksan_sync_workspace(uint64_t address, uint64_t size, int must_be_zero) {
  Core& core = Core::Current();
  ksan::shadow::RaceCheck& races = core.machine().shadow().races();
  if (core.scheduler().rendezvous().Ticket(KeyOf(kWorkspaceKey, address)) == 0) {
    races.Exempt({address, address + size});
    UseWorkspace(core, address, size, must_be_zero != 0);
  }
  races.EndExemption(core.block_index(), {address, address + size});
}

void ksan_sync_scratch(uint64_t address, uint64_t size) {
  Core& core = Core::Current();
  core.Issue(Pipe::kMte2, "synchronisation", [=](Execution& execution) {
    std::memset(execution.Write(Space::kUb, Footprint::Dense(address, size), 32), 0, size);
  });
  core.DrainPipes();
}

uint64_t ksan_sync_ticket(uint64_t key) {
  return Core::Current().scheduler().rendezvous().Ticket(key);
}

void ksan_sync_arrive(uint64_t key, uint64_t round) {
  Arrive(Core::Current(), Pipe::kS, key, round);
}

void ksan_sync_await(const char* api, uint64_t key, uint64_t round, uint32_t arrivals) {
  Await(Core::Current(), api, key, round, arrivals);
}
