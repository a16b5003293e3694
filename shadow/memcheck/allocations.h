// Checks on the life of a GM allocation, and on the host's use of it.
#pragma once

#include "shadow/context.h"

namespace ksan::shadow {

// `region` is the allocation nearest to `address`, if there is one.
void ReportIllegalFree(Context& context, const Stamp& by, uint64_t address, const Region* region);
report::Finding DescribeHostAccess(const Context& context, const Stamp& by, Mode mode, Range bytes,
                                   const Region* region);
void ReportLeak(Context& context, const Region& region);
void ReportUnused(Context& context, const Region& region);

}  // namespace ksan::shadow
