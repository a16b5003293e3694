// What every copy does with its bursts: footprints, moved bytes and the flow of definedness.
#pragma once

#include <cstddef>
#include <cstring>

#include "runtime/abi/copy.h"
#include "shadow/flow.h"
#include "shadow/footprint.h"

namespace ksan::runtime {

inline constexpr uint32_t kUbAlignment = 32;

inline bool IsEmpty(const KsanBursts& bursts) { return bursts.count == 0 || bursts.length == 0; }

inline shadow::Footprint SourceOf(const KsanBursts& bursts) {
  return shadow::Footprint::Strided(bursts.source, bursts.length, bursts.count,
                                    bursts.source_stride);
}

inline shadow::Footprint DestinationOf(const KsanBursts& bursts) {
  return shadow::Footprint::Strided(bursts.destination, bursts.length, bursts.count,
                                    bursts.destination_stride);
}

// Calls visit(destination offset, source offset, length). Bursts without gaps count as one.
template <typename Visit>
void ForEachBurst(const KsanBursts& bursts, const Visit& visit) {
  const uint64_t length = bursts.length;
  if (bursts.source_stride == length && bursts.destination_stride == length) {
    visit(uint64_t{0}, uint64_t{0}, length * bursts.count);
    return;
  }
  for (uint64_t burst = 0; burst < bursts.count; ++burst) {
    visit(burst * bursts.destination_stride, burst * bursts.source_stride, length);
  }
}

inline void MoveBytes(const KsanBursts& bursts, std::byte* to, const std::byte* from) {
  ForEachBurst(bursts, [&](uint64_t to_offset, uint64_t from_offset, uint64_t length) {
    std::memmove(to + to_offset, from + from_offset, length);
  });
}

inline void TraceMove(shadow::Flow& flow, const KsanBursts& bursts, shadow::Space to,
                      shadow::Space from) {
  ForEachBurst(bursts, [&](uint64_t to_offset, uint64_t from_offset, uint64_t length) {
    flow.Move(shadow::Bytes(to, bursts.destination + to_offset, length),
              shadow::Bytes(from, bursts.source + from_offset, length));
  });
}

}  // namespace ksan::runtime
