// Another name under which programs look for rtGetC2cCtrlAddr.
#pragma once

#include "rt.h"
