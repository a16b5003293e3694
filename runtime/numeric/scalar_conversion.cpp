#include "runtime/abi/elementwise.h"
#include "runtime/numeric/float16.h"
#include "runtime/numeric/rounding.h"

using ksan::runtime::Rounding;

static_assert(Rounding{KSAN_ROUND_NEAREST_EVEN} == Rounding::kNearestEven &&
              Rounding{KSAN_ROUND_FLOOR} == Rounding::kFloor &&
              Rounding{KSAN_ROUND_CEIL} == Rounding::kCeil &&
              Rounding{KSAN_ROUND_NEAREST_AWAY} == Rounding::kNearestAway &&
              Rounding{KSAN_ROUND_TRUNCATE} == Rounding::kTruncate &&
              Rounding{KSAN_ROUND_ODD} == Rounding::kOdd);

uint16_t ksan_float_to_half(float value, uint32_t rounding) {
  return ksan::runtime::Half::FromFloat(value, static_cast<Rounding>(rounding)).bits;
}

int32_t ksan_float_to_int32(float value, uint32_t rounding) {
  return ksan::runtime::SaturateTo<int32_t>(
      ksan::runtime::RoundToIntegral(value, static_cast<Rounding>(rounding)));
}
