// Chooses the steps that explain a conflict within a launch, and joins each wait to its set.
#pragma once

#include <array>

#include "runtime/device/places.h"
#include "runtime/timeline/core_log.h"

namespace ksan::runtime {

// An access that its log lacks is put in.
report::Timeline DrawOneCore(const Places& places, LogExcerpt log, const shadow::Stamp& first,
                             const shadow::Stamp& second);
report::Timeline DrawTwoCores(const Places& places, std::array<LogExcerpt, 2> logs,
                              const shadow::Stamp& first, const shadow::Stamp& second);

}  // namespace ksan::runtime
