// Data types and formats under the names that kernels and hosts share.
#pragma once

#include "ksan/operator/tables.h"

#define KSAN_ROW(name, value, bits, type) C_DT_##name = (value),
enum C_DataType { KSAN_DATA_TYPES(KSAN_ROW) C_DT_MAX };
#undef KSAN_ROW

#define KSAN_ROW(name, value) C_FORMAT_##name = (value),
enum C_Format { KSAN_FORMATS(KSAN_ROW) C_FORMAT_END, C_FORMAT_MAX = 0xff };
#undef KSAN_ROW
