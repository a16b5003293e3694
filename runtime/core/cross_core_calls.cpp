// The C interface to synchronisation between cores.
#include <fmt/format.h>

#include "runtime/abi/core.h"
#include "runtime/core/core.h"
#include "runtime/core/cross_core_flags.h"
#include "runtime/core/rendezvous.h"

namespace ksan::runtime {
namespace {

using shadow::Footprint;
using shadow::Space;

// Libraries use addresses as keys, and no address has this bit.
constexpr uint64_t kWorkspaceKey = uint64_t{1} << 62;

// Calls send(snapshot) with what holds once the pipe's earlier work has finished.
template <typename Send>
void Publish(Core& core, Pipe pipe, Send send) {
  core.pipes().Submit(pipe, [&core, pipe, send](const shadow::Clock& at_issue) {
    shadow::CoreOrder& order = core.shadow().order;
    order.Acquire(pipe, at_issue);
    send(order.Export(order.Release(pipe)));
    core.NoteProgress();
  });
}

std::optional<CrossCoreMode> ModeOf(Core& core, uint32_t number) {
  const bool is_mixed = core.shape().cube_cores != 0 && core.shape().vector_cores != 0;
  if (number > static_cast<uint32_t>(CrossCoreMode::kAcrossBlock)) {
    core.InvalidParameter(fmt::format("the cross-core mode is {}, outside 0 to 2", number));
  } else if (number != 0 && !is_mixed) {
    core.InvalidParameter(
        fmt::format("cross-core mode {} needs a kernel with both cube and vector cores", number));
  } else {
    return static_cast<CrossCoreMode>(number);
  }
  return std::nullopt;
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
  std::optional<Pipe> own = core.OwnPipe(pipe);
  if (!own || own == Pipe::kS) {
    core.InvalidParameter(
        core.is_cube()
            ? "a cube core sets a cross-core flag on PIPE_M, PIPE_FIX or one of the PIPE_MTE pipes"
            : "a vector core sets a cross-core flag on PIPE_V, PIPE_MTE2 or PIPE_MTE3");
    own = Pipe::kS;
  }
  if (const std::optional<CrossCoreMode> valid = ModeOf(core, mode)) {
    Publish(core, *own,
            [&core, valid, id,
             by = core.StampOf(*own, "SET_FLAG")](const ksan::shadow::Snapshot& known) {
              core.scheduler().cross_core_flags().Set(*valid, id, core.block_index(), by, known);
            });
  }
}

void ksan_cross_core_wait(uint32_t id) {
  Core& core = Core::Current();
  ksan::shadow::FlagCounter& counter = core.scheduler().cross_core_flags().CounterOf(core.id(), id);
  core.scheduler().WaitUntil(core.StampOf(Pipe::kS, "WAIT_FLAG_DEV"),
                             [&] { return counter.is_raised(); });
  counter.Lower(core.shadow().order, Pipe::kS);
  core.NoteProgress();
}

void ksan_sync_workspace(uint64_t address, uint64_t size, int must_be_zero) {
  Core& core = Core::Current();
  ksan::shadow::RaceCheck& races = core.machine().shadow().races();
  if (core.scheduler().rendezvous().Ticket(kWorkspaceKey | address) == 0) {
    races.Exempt({address, address + size});
    UseWorkspace(core, address, size, must_be_zero != 0);
  }
  races.EndExemption(core.id(), {address, address + size});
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
  ksan_sync_arrive_on(KSAN_PIPE_S, key, round);
}

void ksan_sync_arrive_on(uint32_t pipe, uint64_t key, uint64_t round) {
  Core& core = Core::Current();
  Publish(core, core.OwnPipe(pipe).value_or(Pipe::kS),
          [&core, key, round](const ksan::shadow::Snapshot& known) {
            core.scheduler().rendezvous().Arrive(key, round, known);
          });
}

void ksan_sync_await(const char* api, uint64_t key, uint64_t round, uint32_t arrivals) {
  Core& core = Core::Current();
  const Rendezvous::Round& met = core.scheduler().rendezvous().RoundOf(key, round);
  core.scheduler().WaitUntil(core.StampOf(Pipe::kS, api), [&] { return met.arrivals >= arrivals; });
  core.shadow().order.Import(Pipe::kS, met.known);
}
