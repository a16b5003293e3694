#include "runtime/advanced/series.h"

#include <memory>

#include "runtime/abi/core.h"
#include "runtime/advanced/feeds.h"
#include "runtime/core/core.h"
#include "runtime/costs/computation.h"

namespace ksan::runtime::advanced {
namespace {

using shadow::Footprint;
using shadow::Space;

void Poison(std::byte* data, const Footprint& footprint) {
  constexpr int kPoison = 0xff;  // Not a number in every float format.
  footprint.ForEachRange([&](shadow::Range range) {
    std::memset(data + (range.begin - footprint.address), kPoison, range.size());
  });
}

void SpoilScratch(Execution& execution, const Plan& plan) {
  if (plan.scratch.used != 0) {
    Spoil(execution, Footprint::Dense(plan.call.scratch.address, plan.scratch.used));
  }
}

// The accesses of the series' first or last instructions. No operand changes by them.
void Touch(Execution& execution, const Plan& plan, uint32_t tensors, bool is_last) {
  execution.Count([] { return Computation{}; });  // The work is all counted in Compute.
  std::vector<Footprint> kept;
  for (const Operand& operand : plan.operands) {
    if ((tensors & Set(operand.tensor)) == 0) {
      continue;
    }
    const Footprint footprint = FootprintOf(operand.matrix);
    const bool holds_source = std::ranges::any_of(plan.operands, [&](const Operand& other) {
      return !other.is_result && FootprintOf(other.matrix).Hull().Overlaps(footprint.Hull());
    });
    if (!operand.is_result && !operand.is_spoiled) {
      execution.Read(Space::kUb, footprint, 1);
    } else if (is_last || holds_source) {
      execution.Update(Space::kUb, footprint, 1);
      kept.push_back(footprint);
    } else {
      execution.Write(Space::kUb, footprint, 1);
    }
  }
  if ((tensors & Set(kScratch)) != 0) {
    SpoilScratch(execution, plan);
  }
  execution.Trace([&](shadow::Flow& flow) {
    for (const Footprint& footprint : kept) {
      footprint.ForEachRange([&](shadow::Range range) {
        const shadow::Bits bits = shadow::Bytes(Space::kUb, range.begin, range.size());
        flow.Move(bits, bits);
      });
    }
  });
}

Computation ComputationOf(const Plan& plan) {
  const auto elements = [](const Operand& each) { return each.matrix.rows * each.matrix.columns; };
  const Operand& largest = *std::ranges::max_element(plan.operands, {}, elements);
  const KsanType type = largest.matrix.type;
  return {
      .source_type = type, .result_type = type, .operations = elements(largest), .is_series = true};
}

void Compute(Execution& execution, const Plan& plan, bool saturates) {
  execution.Count([&] { return ComputationOf(plan); });
  std::vector<std::byte*> data(plan.operands.size());
  for (const bool is_result : {false, true}) {
    for (const Operand& operand : plan.operands) {
      if (operand.is_result == is_result) {
        const Footprint footprint = FootprintOf(operand.matrix);
        data[operand.matrix.operand] =
            is_result
                ? execution.Write(Space::kUb, footprint, operand.alignment)
                : const_cast<std::byte*>(execution.Read(Space::kUb, footprint, operand.alignment));
      }
    }
  }
  const Operands operands(std::move(data), saturates);
  execution.Trace([&](shadow::Flow& flow) { Describe(plan, operands, flow); });
  if (plan.compute) {
    plan.compute(operands);
  }
  if (const std::optional<Moves>& moves = plan.moves) {
    moves->list(operands, [&](uint64_t to, uint64_t from, uint64_t count) {
      std::memmove(operands.At(moves->to, to), operands.At(moves->from, from),
                   count * moves->to.bits / 8);
    });
  }
  for (const Operand& operand : plan.operands) {
    if (operand.is_spoiled) {
      Spoil(execution, FootprintOf(operand.matrix));
    }
  }
  SpoilScratch(execution, plan);
}

void Handshake(KsanPipe from, KsanPipe to) {
  const int32_t id = ksan_event_id_fetch(from, to, 0);
  ksan_set_flag(from, to, id);
  ksan_wait_flag(from, to, id);
}

void IssueWaits(const Order& order) {
  if (order.scalar_waits) {
    Handshake(KSAN_PIPE_V, KSAN_PIPE_S);
  }
  if (order.vector_waits) {
    Handshake(KSAN_PIPE_S, KSAN_PIPE_V);
  }
  if (order.output_waits) {
    Handshake(KSAN_PIPE_S, KSAN_PIPE_MTE3);
  }
}

void IssueSteps(Core& core, const std::shared_ptr<const Plan>& plan) {
  const Order& order = plan->order;
  const char* name = plan->call.name;
  const auto touch = [&](uint32_t tensors, bool is_last) {
    if (tensors != 0 && core.machine().shadow().tools().racecheck) {
      core.Issue(Pipe::kV, name,
                 [=](Execution& execution) { Touch(execution, *plan, tensors, is_last); });
    }
  };
  const auto barrier = [&] {
    if (order.has_barriers) {
      ksan_barrier(KSAN_PIPE_V);
    }
  };
  touch(order.first, false);
  barrier();
  if (!order.waits_last) {
    IssueWaits(order);
  }
  const bool saturates = (core.modes().ctrl & kCtrlKeepsInfinity) == 0;
  core.Issue(Pipe::kV, name, [=](Execution& execution) { Compute(execution, *plan, saturates); });
  barrier();
  touch(order.last, true);
  if (order.waits_last) {
    IssueWaits(order);
  }
}

}  // namespace

void Spoil(Execution& execution, const Footprint& footprint) {
  Poison(execution.Write(Space::kUb, footprint, kBlock), footprint);
  execution.LeaveUndefined(Space::kUb, footprint);
}

void Issue(Core& core, Plan plan) {
  const BufferEntry* scratch = core.buffers().Find(plan.call.scratch.buffer);
  CheckOperands(plan, scratch != nullptr && scratch->kind == KSAN_FREE_SPACE);
  for (const std::string& fault : plan.faults) {
    core.InvalidParameter(fault);
  }
  if (plan.order.resets_mask) {
    core.modes().mask = {};
  }
  if (!plan.operands.empty()) {
    IssueSteps(core, std::make_shared<const Plan>(std::move(plan)));
  }
}

KSAN_API void ksan_series(const KsanSeries* call) {
  Core& core = Core::Current();
  const Recipe& recipe = FindRecipe(call->name);
  if (!recipe) {
    core.Unsupported(call->name);
  }
  Plan plan(*call);
  recipe(plan);
  Issue(core, std::move(plan));
}

}  // namespace ksan::runtime::advanced
