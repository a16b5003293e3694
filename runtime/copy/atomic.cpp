#include "runtime/copy/atomic.h"

#include <array>
#include <cmath>
#include <mutex>

#include "runtime/abi/core.h"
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

uint64_t& StoreAtomicMode(Core& core) {
  static constexpr uint64_t kKey = 0;
  return *static_cast<uint64_t*>(core.BlockLocal(&kKey, sizeof(kKey)));
}

}  // namespace

void CombineAtomically(AtomicMode mode, const KsanBursts& bursts, std::byte* to,
                       const std::byte* from) {
  VisitType(mode.type, [&]<typename T>(T) { Update<T>(mode.op, bursts, to, from); });
}

void IssueAtomicCopy(Core& core, const KsanBursts& bursts, uint32_t gm_alignment) {
  if (IsEmpty(bursts)) {
    return;
  }
  core.Issue(Pipe::kMte3, "copy_ubuf_to_gm",
             [bursts, gm_alignment, mode = core.modes().atomic](Execution& execution) {
               const std::byte* from = execution.Read(Space::kUb, SourceOf(bursts), kUbAlignment);
               std::byte* to =
                   execution.WriteAtomically(Space::kGm, DestinationOf(bursts), gm_alignment, mode);
               execution.Trace([&](shadow::Flow& flow) {
                 TraceUpdate(flow, bursts, SizeInBits(mode.type) / 8);
               });
               CombineAtomically(mode, bursts, to, from);
             });
}

KSAN_API void ksan_set_store_atomic_mode(uint64_t config) {
  StoreAtomicMode(Core::Current()) = config;
}

KSAN_API uint64_t ksan_get_store_atomic_mode() { return StoreAtomicMode(Core::Current()); }

// The device adds when the cache line is written back. Here it happens at once.
KSAN_API void ksan_store_atomically(uint64_t address, uint32_t size, uint32_t bits) {
  constexpr std::array kTypes{KSAN_F32, KSAN_F16, KSAN_I16, KSAN_I32, KSAN_I8, KSAN_BF16};
  Core& core = Core::Current();
  const uint64_t config = StoreAtomicMode(core);
  const uint64_t type = config & 7;
  if (type == 0) {
    ksan_uncached_store(address, size, bits);
    return;
  }
  if (type > kTypes.size() || (config >> 3 & 3) != 0 || SizeInBits(kTypes[type - 1]) != size * 8) {
    core.Unsupported("st_atomic under a mode that is not a sum of values of its size");
  }
  const AtomicMode mode{AtomicOp::kAdd, kTypes[type - 1]};
  core.Issue(Pipe::kS, "st_atomic", [=](Execution& execution) {
    const KsanBursts element{address, 0, size, size, size, 1};
    std::byte* to = execution.WriteAtomically(Space::kGm, DestinationOf(element), size, mode);
    CombineAtomically(mode, element, to, reinterpret_cast<const std::byte*>(&bits));
  });
}

}  // namespace ksan::runtime
