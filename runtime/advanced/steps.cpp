// Single steps that headers and compiled programs call outside a series.
#include "runtime/abi/advanced.h"
#include "runtime/advanced/series.h"
#include "runtime/core/core.h"
#include "runtime/costs/computation.h"

namespace ksan::runtime {

KSAN_API void ksan_spoil(uint64_t address, uint64_t size) {
  if (size == 0) {
    return;
  }
  Core::Current().Issue(Pipe::kV, "scratch", [=](Execution& execution) {
    execution.Count([] { return Computation{}; });  // No instruction stands behind it.
    advanced::Spoil(execution, shadow::Footprint::Dense(address, size));
  });
}

KSAN_API void ksan_broadcast(const KsanBroadcast* call) {
  const auto tensor = [&](uint64_t address) {
    const KsanType type = call->lane_bytes == 1   ? KSAN_U8
                          : call->lane_bytes == 2 ? KSAN_U16
                                                  : KSAN_U32;
    return KsanSeriesTensor{
        {static_cast<uint32_t>(address), 0, 0, KSAN_UB}, static_cast<uint8_t>(type), 1};
  };
  advanced::Plan plan({.name = "Broadcast",
                       .tensors = {tensor(call->dst), tensor(call->src)},
                       .rows = call->dst_shape[0],
                       .columns = call->dst_shape[1],
                       .extents = {call->src_shape[0], call->src_shape[1]}});
  advanced::FindRecipe("Broadcast")(plan);
  plan.scratch = {};
  plan.order = advanced::kOneInstruction.KeepingMask();
  advanced::Issue(Core::Current(), std::move(plan));
}

}  // namespace ksan::runtime
