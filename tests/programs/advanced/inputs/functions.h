// The functions of each element, against identities in double.
#pragma once

#include "slots.h"

namespace test {

inline double Logistic(double x) { return 0.5 + std::tanh(x / 2) / 2; }
inline double TanhGelu(double x) {
  return x / 2 * (1 + std::tanh(std::sqrt(2 / M_PI) * (x + 0.044715 * std::pow(x, 3))));
}

// Each call, the range of x, and the result for x and w, which lies between 0.5 and 2.
// clang-format off
#define FUNCTIONS(X) \
  X(Acos(y, x, work, n), -1, 1, M_PI / 2 - std::asin(x)) \
  X(Acosh(y, x), 1, 9, std::log(x + std::sqrt(x * x - 1))) \
  X(Asin(y, x, work), -1, 1, std::atan2(x, std::sqrt(1 - x * x))) \
  X(Asinh(y, x, n), -9, 9, std::log(x + std::sqrt(x * x + 1))) \
  X(Atan(y, x), -9, 9, std::atan(x)) \
  X(Atanh(y, x), -0.9, 0.9, std::log((1 + x) / (1 - x)) / 2) \
  X((Adds(y, w, T(0), n), PipeBarrier<PIPE_V>(), Axpy(y, x, T(3), work, n)), -9, 9, w + 3 * x) \
  X(Ceil(y, x, work, n), -9, 9, std::ceil(x)) \
  X(ClampMax(y, x, work, T(2), n), -9, 9, std::fmin(x, 2)) \
  X(ClampMin(y, x, T(2), n), -9, 9, std::fmax(x, 2)) \
  X(Cos(y, x, n), -9, 9, std::cos(x)) \
  X(Cosh(y, x), -5, 5, (std::exp(x) + std::exp(-x)) / 2) \
  X(Digamma(y, x, n), 0.1, 30, (std::lgamma(x + 1e-6) - std::lgamma(x - 1e-6)) / 2e-6) \
  X(Digamma(y, x, n), -2.9, -2.1, (std::lgamma(x + 1e-6) - std::lgamma(x - 1e-6)) / 2e-6) \
  X(Erf(y, x), -3, 3, 1 - std::erfc(x)) \
  X(Erfc(y, x), -3, 3, 1 - std::erf(x)) \
  X((Exp<T, 10>(y, x, n)), -5, 5, std::pow(M_E, x)) \
  X((Exp<T, 0>(y, x, work, n)), -5, 5, std::pow(M_E, x)) \
  X(FasterGelu(y, x, n), -5, 5, x * Logistic(1.702 * x)) \
  X(FasterGeluV2(y, x, n), -5, 5, std::fmax(x, 0) - \
    0.1444 * std::fabs(x) * std::pow(std::fmax(1.769 - 0.7071 * std::fabs(x), 0), 2)) \
  X(Floor(y, x, n), -9, 9, std::floor(x)) \
  X(Fmod(y, x, w), -9, 9, x - w * std::trunc(x / w)) \
  X(Frac(y, x), -9, 9, std::fmod(x, 1)) \
  X(GeGLU(y, w, x, n), -5, 5, w * TanhGelu(x)) \
  X((Gelu<T, true, false>(y, x, n)), -5, 5, TanhGelu(x)) \
  X(Lgamma(y, x, n), 0.1, 9, std::log(std::tgamma(x))) \
  X(Log(y, x, n), -1, 9, std::log(x)) \
  X(Log10(y, x), 0.1, 9, std::log(x) / M_LN10) \
  X(Log2(y, x, work), 0.1, 9, std::log(x) / M_LN2) \
  X(Power(y, x, T(3)), -5, 5, x * x * x) \
  X(Power(y, T(2), x, work), -5, 5, std::exp2(x)) \
  X(Power(y, w, x, work, n), -5, 5, std::exp(x * std::log(w))) \
  X(ReGlu(y, w, x, work, n), -5, 5, x > 0 ? w * x : 0) \
  X(Round(y, x, n), -1024, 1024, x - std::remainder(x, 1)) \
  X(Sigmoid(y, x), -9, 9, Logistic(x)) \
  X(Sign(y, x), -1, 1, x == 0 ? 0 : x / std::fabs(x)) \
  X(Silu(y, x, n), -5, 5, x * Logistic(x)) \
  X(Sin(y, x, work), -9, 9, std::sin(x)) \
  X(Sinh(y, x), -5, 5, (std::exp(x) - std::exp(-x)) / 2) \
  X(SwiGLU(y, w, x, 1.5F), -5, 5, w * x * Logistic(1.5 * x)) \
  X(Swish(y, x, n, T(1.5)), -5, 5, x * Logistic(1.5 * x)) \
  X(Tan(y, x), -1.5, 1.5, std::sin(x) / std::cos(x)) \
  X(Tanh(y, x), -5, 5, 1 - 2 / (std::exp(2 * x) + 1)) \
  X(Trunc(y, x), -9, 9, std::trunc(x))
// clang-format on

template <typename T>
struct FunctionCase {
  uint32_t which;
  uint32_t n = Random(1, 300);

  __aicore__ void Run(const Slots& slots) const {
    using namespace AscendC;
    const auto y = slots.At<T>(0);
    const auto x = slots.At<T>(1, n);
    const auto w = slots.At<T>(2, n);
    const auto& work = slots.scratch;
    uint32_t index = 0;
#define RUN(call, min, max, reference) \
  if (which == index++) {              \
    call;                              \
  }
    FUNCTIONS(RUN)
#undef RUN
  }
};

template <typename T>
void CheckFunctions(const Device& device) {
  uint32_t which = 0;
  const auto check = [&](const char* name, double min, double max, double (*want)(double, double)) {
    const FunctionCase<T> call{which++};
    Image image;
    const Values x = image.Fill<T>(1, call.n, min, max);
    const Values w = image.Fill<T>(2, call.n, 0.5, 2);
    for (uint32_t i = 0; i < call.n; ++i) {
      image.Want<T>(0, i, want(x[i], w[i]));
    }
    image.Check(device, name, call);
  };
#define CHECK(call, min, max, reference) \
  check(#call, min, max, [](double x, [[maybe_unused]] double w) -> double { return reference; });
  FUNCTIONS(CHECK)
#undef CHECK
}

struct IntegerCase {
  static constexpr uint32_t kCount = 100;

  __aicore__ void Run(const Slots& slots) const {
    using namespace AscendC;
    Power(slots.At<int32_t>(0), slots.At<int32_t>(1), slots.At<int32_t>(2), kCount);
    Power(slots.At<int32_t>(3), -3, slots.At<int32_t>(2), kCount);
    Xor(slots.At<int16_t>(4), slots.At<int16_t>(5), slots.At<int16_t>(6), kCount);
    ReduceXorSum(slots.At<int16_t>(7), slots.At<int16_t>(5), slots.At<int16_t>(6), kCount);
    ArithProgression(slots.At<int32_t>(8), -3, 5, kCount);
  }
};

inline void CheckIntegers(const Device& device) {
  Image image;
  const Values bases = image.Fill<int32_t>(1, IntegerCase::kCount, -9, 9);
  const Values exponents = image.Fill<int32_t>(2, IntegerCase::kCount, 0, 9);
  const Values a = image.Fill<int16_t>(5, IntegerCase::kCount, -200, 200);
  const Values b = image.Fill<int16_t>(6, IntegerCase::kCount, 0, 200);
  int sum = 0;
  for (uint32_t i = 0; i < IntegerCase::kCount; ++i) {
    const int differing = (int(a[i]) | int(b[i])) - (int(a[i]) & int(b[i]));
    image.Want<int32_t>(0, i, std::pow(bases[i], exponents[i]));
    image.Want<int32_t>(3, i, std::pow(-3, exponents[i]));
    image.Want<int16_t>(4, i, differing);
    image.Want<int32_t>(8, i, 5.0 * i - 3);
    sum += differing;
  }
  image.Want<int16_t>(7, 0, sum);
  image.Check(device, "integers", IntegerCase{});
}

}  // namespace test
