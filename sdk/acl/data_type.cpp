#include <algorithm>
#include <cmath>

#include "acl/acl.h"

namespace {

constexpr int kFractionBits = 10;
constexpr int kBias = 15;
constexpr int kLowestExponent = 1 - kBias;
constexpr uint16_t kSign = 0x8000;
constexpr uint16_t kLargest = 0x7BFF;
constexpr float kLargestValue = 65504;

}  // namespace

float aclFloat16ToFloat(aclFloat16 value) {
  const int field = (value & ~kSign) >> kFractionBits;
  const int fraction = value & ((1 << kFractionBits) - 1);
  const int significand = field == 0 ? fraction : fraction | 1 << kFractionBits;
  const float magnitude = std::ldexp(static_cast<float>(significand),
                                     std::max(field - kBias, kLowestExponent) - kFractionBits);
  return (value & kSign) != 0 ? -magnitude : magnitude;
}

aclFloat16 aclFloatToFloat16(float value) {
  if (std::isnan(value)) {
    return kLargest;
  }
  const float magnitude = std::min(std::fabs(value), kLargestValue);
  const int exponent = std::max(std::ilogb(magnitude), kLowestExponent);
  const auto significand = std::lrint(std::ldexp(magnitude, kFractionBits - exponent));
  // The significand's leading bit, and any carry out of it, add to the exponent field.
  return (std::signbit(value) ? kSign : 0) |
         (((exponent - kLowestExponent) << kFractionBits) + significand);
}

size_t aclDataTypeSize(aclDataType dataType) {
  switch (dataType) {
    case ACL_DT_UNDEFINED:
    case ACL_STRING:
      return 0;
    case ACL_UINT1:
    case ACL_INT4:
    case ACL_BOOL:
    case ACL_INT8:
    case ACL_UINT8:
    case ACL_HIFLOAT8:
    case ACL_FLOAT8_E5M2:
    case ACL_FLOAT8_E4M3FN:
    case ACL_FLOAT8_E8M0:
      return 1;
    case ACL_FLOAT16:
    case ACL_BF16:
    case ACL_INT16:
    case ACL_UINT16:
      return 2;
    case ACL_FLOAT:
    case ACL_INT32:
    case ACL_UINT32:
    case ACL_COMPLEX32:
      return 4;
    case ACL_COMPLEX128:
      return 16;
    default:  // The vendor's library says so of the 4-bit and 6-bit floats too.
      return 8;
  }
}
