#include "sdk/operator/types.h"

#include <bit>
#include <cmath>
#include <cstring>

#include "graph/utils/type_utils.h"
#include "sdk/operator/error.h"

namespace ksan::op {
namespace {

struct TypeRow {
  ge::DataType type;
  int bits;
  const char* name;
  const char* in_kernels;
};

struct FormatRow {
  ge::Format format;
  const char* name;
};

#define KSAN_ROW(name, value, bits, in_kernels) {ge::DT_##name, bits, "DT_" #name, in_kernels},
constexpr TypeRow kTypes[] = {KSAN_DATA_TYPES(KSAN_ROW)};
#undef KSAN_ROW
#define KSAN_ROW(name, value) {ge::FORMAT_##name, #name},
constexpr FormatRow kFormats[] = {KSAN_FORMATS(KSAN_ROW)};
#undef KSAN_ROW

const TypeRow& RowOf(ge::DataType type) {
  for (const TypeRow& row : kTypes) {
    if (row.type == type) {
      return row;
    }
  }
  return RowOf(ge::DT_UNDEFINED);
}

struct Bfloat16 {
  Bfloat16() = default;
  explicit Bfloat16(long double value) {
    const auto wide = std::bit_cast<uint32_t>(static_cast<float>(value));
    bits = std::isnan(value) ? 0x7fc0 : (wide + 0x7fff + (wide >> 16 & 1)) >> 16;
  }
  explicit operator long double() const { return std::bit_cast<float>(uint32_t{bits} << 16); }

  uint16_t bits = 0;
};

struct Half {
  Half() = default;
  explicit Half(long double value) : number(static_cast<_Float16>(static_cast<float>(value))) {}
  explicit operator long double() const { return static_cast<float>(number); }

  _Float16 number = 0;
};

template <typename Use>
auto WithElement(ge::DataType type, const Use& use) {
  switch (type) {
#define KSAN_CASE(name, Element) \
  case ge::name:                 \
    return use(std::type_identity<Element>());
    KSAN_CASE(DT_FLOAT, float)
    KSAN_CASE(DT_FLOAT16, Half)
    KSAN_CASE(DT_BF16, Bfloat16)
    KSAN_CASE(DT_DOUBLE, double)
    KSAN_CASE(DT_BOOL, bool)
    KSAN_CASE(DT_INT8, int8_t)
    KSAN_CASE(DT_UINT8, uint8_t)
    KSAN_CASE(DT_INT16, int16_t)
    KSAN_CASE(DT_UINT16, uint16_t)
    KSAN_CASE(DT_INT32, int32_t)
    KSAN_CASE(DT_UINT32, uint32_t)
    KSAN_CASE(DT_INT64, int64_t)
    KSAN_CASE(DT_UINT64, uint64_t)
#undef KSAN_CASE
    default:
      throw Error(ACLNN_ERR_PARAM_INVALID, "a scalar cannot have the type {}", TypeName(type));
  }
}

}  // namespace

const char* TypeName(ge::DataType type) { return RowOf(type).name; }
const char* KernelTypeName(ge::DataType type) { return RowOf(type).in_kernels; }

std::vector<std::byte> EncodeNumber(long double value, ge::DataType type) {
  return WithElement(type, [&]<typename Element>(std::type_identity<Element>) {
    Element element;
    if constexpr (std::is_integral_v<Element> && !std::is_same_v<Element, bool>) {
      if (!(value >= -0x1p63L && value < 0x1p64L)) {
        throw Error(ACLNN_ERR_PARAM_INVALID, "{} is no {}", value, TypeName(type));
      }
      // Integers wrap, as a cast between their types does.
      element = value < 0 ? static_cast<Element>(static_cast<int64_t>(value))
                          : static_cast<Element>(static_cast<uint64_t>(value));
    } else {
      element = static_cast<Element>(value);
    }
    const auto* bytes = reinterpret_cast<const std::byte*>(&element);
    return std::vector(bytes, bytes + sizeof element);
  });
}

long double DecodeNumber(const void* element, ge::DataType type) {
  return WithElement(type, [&]<typename Element>(std::type_identity<Element>) {
    Element value;
    std::memcpy(static_cast<void*>(&value), element, sizeof value);
    return static_cast<long double>(value);
  });
}

}  // namespace ksan::op

namespace ge {

using ksan::op::kFormats;
using ksan::op::kTypes;
using ksan::op::RowOf;

int GetSizeByDataType(DataType data_type) {
  const int bits = RowOf(data_type).bits;
  if (bits == 0) {
    return -1;
  }
  return bits < 8 ? kDataTypeSizeBitOffset + bits : bits / 8;
}

int64_t GetSizeInBytes(int64_t element_count, DataType data_type) {
  int64_t bits = RowOf(data_type).bits;
  if (bits == 0 || element_count < 0 || __builtin_mul_overflow(bits, element_count, &bits)) {
    return -1;
  }
  return bits / 8 + (bits % 8 != 0 ? 1 : 0);
}

const char* GetFormatName(Format format) {
  for (const auto& row : kFormats) {
    if (row.format == GetPrimaryFormat(format)) {
      return row.name;
    }
  }
  return "RESERVED";
}

AscendString TypeUtils::DataTypeToAscendString(const DataType& data_type) {
  return RowOf(data_type).name;
}

DataType TypeUtils::AscendStringToDataType(const AscendString& name) {
  for (const auto& row : kTypes) {
    if (name == row.name) {
      return row.type;
    }
  }
  return DT_UNDEFINED;
}

Format TypeUtils::AscendStringToFormat(const AscendString& name) {
  for (const auto& row : kFormats) {
    if (name == row.name) {
      return row.format;
    }
  }
  return FORMAT_RESERVED;
}

bool TypeUtils::GetDataTypeLength(DataType data_type, uint32_t& length) {
  const int size = GetSizeByDataType(data_type);
  if (size >= 0) {
    length = size;
  }
  return size >= 0;
}

}  // namespace ge
