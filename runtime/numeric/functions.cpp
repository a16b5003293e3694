#include "runtime/numeric/functions.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "runtime/numeric/map.h"

namespace ksan::runtime {
namespace {

float Sigmoid(float x) { return 1 / (1 + std::exp(-x)); }

// The approximation by tanh, which is 2 * sigmoid(2 * x) - 1.
float Gelu(float x) {
  constexpr float kScale = 2 * std::numbers::sqrt2_v<float> * std::numbers::inv_sqrtpi_v<float>;
  return x * Sigmoid(kScale * (x + 0.044715F * x * x * x));
}

float FasterGeluV2(float x) {
  const float distance = std::min(std::fabs(0.7071F * x), 1.769F) - 1.769F;
  return x * (std::copysign(1.0F, x) * (0.5F - 0.1444F * distance * distance) + 0.5F);
}

constexpr auto kPower = [](float a, float b) { return std::pow(a, b); };

}  // namespace

Loop FindFunction(KsanLaneOp op, bool has_scalar) {
  using T = float;
  switch (op) {
    case KSAN_LANE_CEIL:
      return Map<T, [](T a) { return std::ceil(a); }>();
    case KSAN_LANE_FLOOR:
      return Map<T, [](T a) { return std::floor(a); }>();
    case KSAN_LANE_TRUNC:
      return Map<T, [](T a) { return std::trunc(a); }>();
    case KSAN_LANE_SIN:
      return MapLoop<T, [](T a) { return std::sin(a); }, void>;
    case KSAN_LANE_COS:
      return MapLoop<T, [](T a) { return std::cos(a); }, void>;
    case KSAN_LANE_ATAN:
      return MapLoop<T, [](T a) { return std::atan(a); }, void>;
    case KSAN_LANE_TANH:
      return MapLoop<T, [](T a) { return std::tanh(a); }, void>;
    case KSAN_LANE_ERF:
      return MapLoop<T, [](T a) { return std::erf(a); }, void>;
    case KSAN_LANE_SIGMOID:
      return MapLoop<T, Sigmoid, void>;
    case KSAN_LANE_SILU:
      return MapLoop<T, [](T a) { return a * Sigmoid(a); }, void>;
    case KSAN_LANE_GELU:
      return MapLoop<T, Gelu, void>;
    case KSAN_LANE_FASTER_GELU_V2:
      return Map<T, FasterGeluV2>();
    case KSAN_LANE_POWER:
      return has_scalar ? MapLoop<T, kPower, T> : MapLoop<T, kPower, void>;
    case KSAN_LANE_POWER_OF_SCALAR:
      return MapLoop<T, [](T a, T b) { return kPower(b, a); }, T>;
    default:
      return nullptr;
  }
}

}  // namespace ksan::runtime
