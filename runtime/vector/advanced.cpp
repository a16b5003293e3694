#include "runtime/abi/advanced.h"

#include "runtime/vector/rearranging.h"

namespace ksan::runtime {
namespace {

using shadow::Footprint;
using shadow::Space;

void Broadcast(Execution& execution, const KsanBroadcast& call) {
  const uint64_t size = call.lane_bytes;
  // Whatever is larger is out of bounds all the same, and the product could wrap.
  const auto bytes = [&](const uint32_t* shape) {
    return std::min<uint64_t>(uint64_t{shape[0]} * shape[1], UINT32_MAX) * size;
  };
  const Footprint read = Footprint::Dense(call.src, bytes(call.src_shape));
  const Footprint written = Footprint::Dense(call.dst, bytes(call.dst_shape));
  const std::byte* from = execution.Read(Space::kUb, read, kBlockBytes);
  std::byte* to = execution.Write(Space::kUb, written, kBlockBytes);
  if (call.dst != call.src || read.length != written.length) {
    CheckApart(execution, written, read);
  }
  const uint64_t piece = call.src_shape[1] * size;
  const uint64_t row = call.dst_shape[1] * size;
  const auto for_each_piece = [&](auto visit) {
    for (uint64_t at = 0; at < written.length; at += piece) {
      visit(at, call.src_shape[0] == 1 ? 0 : at / row * piece);
    }
  };
  execution.Trace([&](shadow::Flow& flow) {
    for_each_piece([&](uint64_t at, uint64_t source) {
      flow.Move(shadow::Bytes(Space::kUb, call.dst + at, piece),
                shadow::Bytes(Space::kUb, call.src + source, piece));
    });
  });
  for_each_piece(
      [&](uint64_t at, uint64_t source) { std::memmove(to + at, from + source, piece); });
}

}  // namespace

KSAN_API void ksan_spoil(uint64_t address, uint64_t size) {
  if (size == 0) {
    return;
  }
  Core::Current().Issue(Pipe::kV, "scratch", [=](Execution& execution) {
    constexpr int kPoison = 0xff;  // Not a number in every float format.
    const Footprint scratch = Footprint::Dense(address, size);
    std::memset(execution.Write(Space::kUb, scratch, kBlockBytes), kPoison, size);
    execution.LeaveUndefined(Space::kUb, scratch);
  });
}

KSAN_API void ksan_broadcast(const KsanBroadcast* call) {
  if (call->dst_shape[0] != 0 && call->dst_shape[1] != 0) {
    Core::Current().Issue(Pipe::kV, "Broadcast",
                          [call = *call](Execution& execution) { Broadcast(execution, call); });
  }
}

}  // namespace ksan::runtime
