// Names and sizes of data types and formats.
#pragma once

#include <string>

#include "graph/ascend_string.h"
#include "graph/types.h"

namespace ge {

class KSAN_OPERATOR_API TypeUtils {
 public:
  // Such as "DT_FLOAT16" and "ND".
  static AscendString DataTypeToAscendString(const DataType& data_type);
  static AscendString FormatToAscendString(const Format& format) { return GetFormatName(format); }
  // DT_UNDEFINED and FORMAT_RESERVED if the name is unknown.
  static DataType AscendStringToDataType(const AscendString& name);
  static Format AscendStringToFormat(const AscendString& name);
  static bool GetDataTypeLength(DataType data_type, uint32_t& length);

  static std::string DataTypeToSerialString(DataType data_type) {
    return DataTypeToAscendString(data_type).GetString();
  }
  static std::string FormatToSerialString(Format format) { return GetFormatName(format); }
  static DataType SerialStringToDataType(const std::string& name) {
    return AscendStringToDataType(name.c_str());
  }
  static Format SerialStringToFormat(const std::string& name) {
    return AscendStringToFormat(name.c_str());
  }
};

}  // namespace ge
