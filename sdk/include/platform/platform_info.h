// Another name of the same header.
#pragma once

#include "platform/platform_infos_def.h"
