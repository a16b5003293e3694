// Data types and formats.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "graph/c_types.h"
#include "graph/ge_error_codes.h"

namespace ge {

using char_t = char;
using float32_t = float;
using float64_t = double;

#define KSAN_ROW(name, value, bits, type) DT_##name = (value),
enum DataType { KSAN_DATA_TYPES(KSAN_ROW) DT_MAX };
#undef KSAN_ROW

#define KSAN_ROW(name, value) FORMAT_##name = (value),
enum Format { KSAN_FORMATS(KSAN_ROW) FORMAT_END, FORMAT_MAX = 0xff };
#undef KSAN_ROW

constexpr int64_t UNKNOWN_DIM = -1;
constexpr int64_t UNKNOWN_DIM_NUM = -2;
constexpr int32_t kDataTypeSizeBitOffset = 1000;

// Bytes; kDataTypeSizeBitOffset plus the bits for a type below a byte; -1 if there is no size.
KSAN_OPERATOR_API int GetSizeByDataType(DataType data_type);
KSAN_OPERATOR_API int64_t GetSizeInBytes(int64_t element_count, DataType data_type);
KSAN_OPERATOR_API const char* GetFormatName(Format format);

inline int32_t GetPrimaryFormat(int32_t format) { return format & 0xff; }
inline int32_t GetSubFormat(int32_t format) { return (format >> 8) & 0xffff; }
inline bool HasSubFormat(int32_t format) { return GetSubFormat(format) > 0; }

}  // namespace ge
