// What a memory fault is drawn from: the access, and what lies around it.
#pragma once

#include <optional>

#include "shadow/event.h"
#include "shadow/findings.h"

namespace ksan::shadow {

using ByteSet = RangeMap<std::monostate>;

// The footprint's bytes that lie in `within` but not in `bound`.
ByteSet BytesOutside(const Footprint& footprint, Range within, Range bound);

// None unless drawings are asked for. `owner` is the buffer, tile, tensor or part of a pool that
// the access came from, and is empty if that is just the region.
std::optional<report::MemoryMap> MapFault(const Findings& findings, const Region& region,
                                          const Footprint& access, const ByteSet& faulty,
                                          Range owner = {});

}  // namespace ksan::shadow
