// Operators include this part of Ascend C by name. Here there is only the whole.
#pragma once

#include "kernel_operator.h"
