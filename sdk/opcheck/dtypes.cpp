#include "sdk/opcheck/dtypes.h"

#include <algorithm>
#include <map>

#include "sdk/operator/types.h"

namespace ksan::opcheck {

std::optional<ge::DataType> FindDtype(std::string_view name) {
  static const std::map<std::string, ge::DataType> kOtherNames = {
      {"float32", ge::DT_FLOAT}, {"fp32", ge::DT_FLOAT},    {"half", ge::DT_FLOAT16},
      {"fp16", ge::DT_FLOAT16},  {"bfloat16", ge::DT_BF16}, {"float64", ge::DT_DOUBLE}};
  const std::string wanted = LowerCase(std::string(name));
  if (kOtherNames.contains(wanted)) {
    return kOtherNames.at(wanted);
  }
  for (int code = 0; code < ge::DT_MAX; ++code) {
    const auto type = static_cast<ge::DataType>(code);
    const std::string own = LowerCase(op::TypeName(type));
    if ((own == wanted || own == "dt_" + wanted) && ge::GetSizeByDataType(type) > 0) {
      return type;
    }
  }
  return std::nullopt;
}

std::string DtypeName(ge::DataType type) {
  switch (type) {
    case ge::DT_FLOAT:
      return "float32";
    case ge::DT_DOUBLE:
      return "float64";
    case ge::DT_BF16:
      return "bfloat16";
    default:
      return LowerCase(op::TypeName(type)).substr(std::string_view("dt_").size());
  }
}

std::string ShapeText(const op::Dims& shape) {
  Words extents;
  for (const int64_t extent : shape) {
    extents.push_back(std::to_string(extent));
  }
  return "[" + Join(extents, ",") + "]";
}

uint64_t CountElements(const op::Dims& shape) {
  constexpr uint64_t kMostElements = uint64_t{1} << 36;
  uint64_t count = 1;
  for (const int64_t extent : shape) {
    if (__builtin_mul_overflow(count, extent, &count) || count > kMostElements) {
      Refuse("the shape {} is too large for the device", ShapeText(shape));
    }
  }
  return count;
}

bool IsReal(ge::DataType type) {
  return type == ge::DT_FLOAT || type == ge::DT_FLOAT16 || type == ge::DT_BF16 ||
         type == ge::DT_DOUBLE;
}

bool IsInteger(ge::DataType type) {
  constexpr ge::DataType kTypes[] = {ge::DT_BOOL,   ge::DT_INT8,   ge::DT_UINT8,
                                     ge::DT_INT16,  ge::DT_UINT16, ge::DT_INT32,
                                     ge::DT_UINT32, ge::DT_INT64,  ge::DT_UINT64};
  return std::ranges::count(kTypes, type) != 0;
}

std::vector<std::byte> Encode(long double number, ge::DataType type) {
  if (!IsReal(type) && !IsInteger(type)) {
    Refuse("numbers cannot be converted to {}", DtypeName(type));
  }
  std::vector<std::byte> bytes = op::EncodeNumber(number, type);
  if (IsInteger(type) && op::DecodeNumber(bytes.data(), type) != number) {
    Refuse("{} cannot hold {}", DtypeName(type), number);
  }
  return bytes;
}

long double ElementOf(const Array& array, size_t index) {
  return op::DecodeNumber(&array.bytes[index * ge::GetSizeByDataType(array.type)], array.type);
}

Array Converted(const Array& array, ge::DataType type) {
  if (type == array.type) {
    return array;
  }
  Array result{type, array.shape};
  for (size_t i = 0, count = CountElements(array.shape); i < count; ++i) {
    std::ranges::copy(Encode(ElementOf(array, i), type), std::back_inserter(result.bytes));
  }
  return result;
}

}  // namespace ksan::opcheck
