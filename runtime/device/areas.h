#pragma once

#include <vector>

#include "report/finding.h"
#include "shadow/event.h"

namespace ksan::runtime {

class Core;

// The buffers and tiles in a memory of the core or of one of its partners.
std::vector<report::Area> ListAreas(Core& core, const shadow::Region& memory);

}  // namespace ksan::runtime
