// What stands in for dav-3510's vector registers.
#include <array>

#include "runtime/abi/dav3510.h"
#include "runtime/numeric/types.h"
#include "runtime/vector/computation.h"
#include "runtime/vector/rearranging.h"

namespace ksan::runtime {

using shadow::Bytes;
using shadow::Footprint;
using shadow::Space;

KSAN_API void ksan_fill_block(uint64_t dst, uint32_t lane_bytes, uint64_t source, int is_address) {
  Core::Current().Issue(Pipe::kV, "vdup", [=](Execution& execution) {
    execution.Count([&] { return Rearrangement(lane_bytes, kBlockBytes / lane_bytes, 1); });
    const std::byte* lane =
        is_address != 0
            ? execution.Read(Space::kUb, Footprint::Dense(source, lane_bytes), lane_bytes)
            : reinterpret_cast<const std::byte*>(&source);
    std::byte* to = execution.Write(Space::kUb, Footprint::Dense(dst, kBlockBytes), kBlockBytes);
    execution.Trace([&](shadow::Flow& flow) {
      for (uint32_t at = 0; at < kBlockBytes; at += lane_bytes) {
        flow.Move(Bytes(Space::kUb, dst + at, lane_bytes), Bytes(Space::kUb, source, lane_bytes));
      }
    });
    for (uint32_t at = 0; at < kBlockBytes; at += lane_bytes) {
      std::memmove(to + at, lane, lane_bytes);
    }
  });
}

KSAN_API void ksan_fill_ramp(uint64_t dst, KsanType type) {
  Core::Current().Issue(Pipe::kV, "vci", [=](Execution& execution) {
    constexpr uint32_t kBytes = kRepeatBits / 8;
    execution.Count([&] { return Computation{type, type, kRepeatBits / SizeInBits(type), 1}; });
    std::byte* to = execution.Write(Space::kUb, Footprint::Dense(dst, kBytes), kBlockBytes);
    VisitType(type, [&]<typename T>(T) {
      for (uint32_t lane = 0; lane < kBytes / sizeof(T); ++lane) {
        if constexpr (std::is_integral_v<T>) {
          Store(to + lane * sizeof(T), static_cast<T>(lane));
        } else {
          Store(to + lane * sizeof(T), Narrow<T>(static_cast<float>(lane)));
        }
      }
    });
  });
}

KSAN_API void ksan_store_extremum(uint64_t dst, uint32_t lane_bytes, uint32_t repeat_lanes,
                                  int with_index) {
  Core::Current().Issue(Pipe::kV, "vsts", [=](Execution& execution) {
    const auto held = Footprint::Dense(kExtremumRegister, sizeof(uint64_t));
    const auto [value, index] =
        Load<std::array<uint32_t, 2>>(execution.Read(Space::kRegister, held, 1));
    const uint32_t size = lane_bytes * (with_index != 0 ? 2 : 1);
    std::byte* to = execution.Write(Space::kUb, Footprint::Dense(dst, size), size);
    execution.Trace([&](shadow::Flow& flow) {
      flow.Compute(Bytes(Space::kUb, dst, size), Bytes(Space::kRegister, held.address, held.length),
                   1);
    });
    const uint32_t lanes = kRepeatBits / 8 / lane_bytes;
    const uint64_t place = index / lanes * repeat_lanes + index % lanes;
    const uint64_t both = place << lane_bytes * 8 | value;
    std::memcpy(to, &both, size);
  });
}

}  // namespace ksan::runtime
