// The part of `ksan op` that runs under ksan.
#pragma once

#include "sdk/opcheck/project.h"

namespace ksan::opcheck {

// Launches the request's call, reads its outputs back and saves them.
void LaunchCall(const Project& project, const Request& request);

}  // namespace ksan::opcheck
