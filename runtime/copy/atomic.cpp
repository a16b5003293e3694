#include "runtime/copy/atomic.h"

#include <cmath>
#include <mutex>

#include "runtime/copy/bursts.h"
#include "runtime/numeric/types.h"

namespace ksan::runtime {
namespace {

using shadow::Space;

// Blocks that run on different host threads may update the same elements.
std::mutex update_mutex;

// Integer sums wrap, and a NaN on either side wins.
template <typename T>
T Combine(AtomicOp op, T held, T added) {
  if (op != AtomicOp::kAdd) {
    const bool replaces =
        op == AtomicOp::kMax ? Widen(added) > Widen(held) : Widen(added) < Widen(held);
    return replaces || std::isnan(Widen(added)) ? added : held;
  }
  if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(static_cast<uint64_t>(held) + static_cast<uint64_t>(added));
  } else {
    return Narrow<T>(Widen(held) + Widen(added));
  }
}

// Bytes short of a whole element are left as they are.
template <typename T>
void Update(AtomicOp op, const KsanBursts& bursts, std::byte* to, const std::byte* from) {
  const std::lock_guard lock(update_mutex);
  ForEachBurst(bursts, [&](uint64_t to_offset, uint64_t from_offset, uint64_t length) {
    for (uint64_t byte = 0; byte + sizeof(T) <= length; byte += sizeof(T)) {
      std::byte* element = to + to_offset + byte;
      Store(element, Combine(op, Load<T>(element), Load<T>(from + from_offset + byte)));
    }
  });
}

// An undefined operand matters at once, since it spoils what other cores contribute.
void TraceUpdate(shadow::Flow& flow, const KsanBursts& bursts, uint64_t element_size) {
  ForEachBurst(bursts, [&](uint64_t to_offset, uint64_t from_offset, uint64_t length) {
    const uint64_t elements = length / element_size;
    if (elements > 0) {
      const auto held =
          shadow::Bytes(Space::kGm, bursts.destination + to_offset, elements * element_size);
      flow.Compute(held,
                   shadow::Bytes(Space::kUb, bursts.source + from_offset, elements * element_size),
                   elements);
    }
  });
}

}  // namespace

void IssueAtomicCopy(Core& core, const KsanBursts& bursts, uint32_t gm_alignment) {
  if (IsEmpty(bursts)) {
    return;
  }
  core.Issue(Pipe::kMte3, "copy_ubuf_to_gm",
             [bursts, gm_alignment, mode = core.modes().atomic](Execution& execution) {
               const std::byte* from = execution.Read(Space::kUb, SourceOf(bursts), kUbAlignment);
               std::byte* to =
                   execution.WriteAtomically(Space::kGm, DestinationOf(bursts), gm_alignment, mode);
               VisitType(mode.type, [&]<typename T>(T) {
                 execution.Trace([&](shadow::Flow& flow) { TraceUpdate(flow, bursts, sizeof(T)); });
                 Update<T>(mode.op, bursts, to, from);
               });
             });
}

}  // namespace ksan::runtime
