// The C interface to synchronisation between cores.
#include <fmt/format.h>

#include "runtime/abi/core.h"
#include "runtime/core/core.h"
#include "runtime/core/cross_core_flags.h"
#include "runtime/core/publish.h"
#include "runtime/core/rendezvous.h"

namespace ksan::runtime {
namespace {

using shadow::Footprint;
using shadow::Space;

// Libraries use addresses as keys, and no address has this bit.
constexpr uint64_t kWorkspaceKey = uint64_t{1} << 62;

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

void Await(Core& core, Pipe pipe, const char* name, uint32_t id, shadow::FlagCounter& counter) {
  const shadow::Stamp by = core.StampOf(pipe, name);
  const auto is_raised = [&counter] { return counter.is_raised(); };
  if (pipe == Pipe::kS) {
    core.WaitUntil(by, is_raised);
  } else {
    core.pipes().WaitUntil(pipe, by, "a block waits for a signal that no block gives", is_raised);
  }
  core.pipes().Submit(pipe, [&core, pipe, &counter](const shadow::Clock&) {
    counter.Lower(core.shadow().order, pipe);
    core.NoteProgress();
  });
  core.Observe(pipe, WaitForCores(name, id));
}

// None if the call does nothing on this core.
std::optional<Pipe> SinglePipe(Core& core, uint32_t number, const char* call) {
  if (!core.rules().waits_on_one_pipe) {
    core.Unsupported(fmt::format("{} on {}", call, core.machine().chip().name));
  }
  if (number == KSAN_PIPE_ALL) {
    core.InvalidParameter("a cross-core flag takes one pipe, and PIPE_ALL is not one");
    return Pipe::kS;
  }
  return core.OwnPipe(number);
}

// A cube core's ids from this one on stand for its second vector core.
constexpr uint32_t kPairIds = 16;

uint32_t PairId(const Core& core, uint32_t id) {
  return id % (core.is_cube() ? 2 * kPairIds : kPairIds);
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
    if (valid == CrossCoreMode::kAllOfOneType) {
      core.TakeTurn();
    }
    Publish(core, *own, "SET_CROSS_CORE", id,
            [&core, valid, id,
             by = core.StampOf(*own, "SET_FLAG")](const ksan::shadow::Snapshot& known) {
              core.scheduler().cross_core_flags().Set(*valid, id, core.block_index(), by, known);
            });
  }
}

void ksan_cross_core_wait(uint32_t id) {
  Core& core = Core::Current();
  Await(core, Pipe::kS, "WAIT_FLAG_DEV", id,
        core.scheduler().cross_core_flags().CounterOf(core.id(), id));
}

void ksan_cross_core_wait_on(uint32_t pipe, uint32_t id) {
  Core& core = Core::Current();
  if (const auto own = SinglePipe(core, pipe, "a cross-core wait of one pipe")) {
    Await(core, *own, "WAIT_FLAG_DEV", id,
          core.scheduler().cross_core_flags().CounterOf(core.id(), id));
  }
}

void ksan_pair_set(uint32_t pipe, uint32_t id) {
  Core& core = Core::Current();
  const auto own = SinglePipe(core, pipe, "cross-core mode 4");
  if (!own) {
    return;
  }
  id = PairId(core, id);
  const Core* partner = core.Partner(id / kPairIds);
  if (partner == nullptr) {
    core.InvalidParameter(fmt::format(
        "flag {} of cross-core mode 4 goes to a core that the kernel's blocks lack", id));
    return;
  }
  ksan::shadow::FlagCounter& counter = core.scheduler().cross_core_flags().PairCounterOf(
      partner->id(), id % kPairIds + core.subblock_index() * kPairIds);
  Publish(core, *own, "SET_INTRA_BLOCK", id,
          [&counter, by = core.StampOf(*own, "SET_INTRA_BLOCK")](
              const ksan::shadow::Snapshot& known) { counter.Raise(by, known); });
}

void ksan_pair_wait(uint32_t pipe, uint32_t id) {
  Core& core = Core::Current();
  if (const auto own = SinglePipe(core, pipe, "cross-core mode 4")) {
    Await(core, *own, "WAIT_INTRA_BLOCK", PairId(core, id),
          core.scheduler().cross_core_flags().PairCounterOf(core.id(), PairId(core, id)));
  }
}

void ksan_sync_workspace(uint64_t address, uint64_t size, int must_be_zero) {
  Core& core = Core::Current();
  core.TakeTurn();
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
  Publish(core, core.OwnPipe(pipe).value_or(Pipe::kS), "SIGNAL", 0,
          [&core, key, round](const ksan::shadow::Snapshot& known) {
            core.scheduler().rendezvous().Arrive(key, round, known);
          });
}

void ksan_sync_await(const char* api, uint64_t key, uint64_t round, uint32_t arrivals) {
  Core& core = Core::Current();
  const Rendezvous::Round& met = core.scheduler().rendezvous().RoundOf(key, round);
  core.WaitUntil(core.StampOf(Pipe::kS, api), [&] { return met.arrivals >= arrivals; });
  core.shadow().order.Import(Pipe::kS, met.known);
  core.Observe(Pipe::kS, WaitForCores(api, 0));
}
