// Another name of the same header.
#pragma once

#include "register/tilingdata_base.h"
