#include "runtime/numeric/arithmetic.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "runtime/numeric/functions.h"
#include "runtime/numeric/map.h"

namespace ksan::runtime {
namespace {

// Integers wrap around.
template <typename T>
using Wrapping = std::conditional_t<std::is_integral_v<T>, uint32_t, T>;

constexpr auto kAdd = []<typename T>(T a, T b) -> T { return Wrapping<T>(a) + Wrapping<T>(b); };
constexpr auto kSub = []<typename T>(T a, T b) -> T { return Wrapping<T>(a) - Wrapping<T>(b); };
constexpr auto kMul = []<typename T>(T a, T b) -> T { return Wrapping<T>(a) * Wrapping<T>(b); };
// These three hand on a NaN.
constexpr auto kMax = []<typename T>(T a, T b) -> T { return a > b || a != a ? a : b; };
constexpr auto kMin = []<typename T>(T a, T b) -> T { return a < b || a != a ? a : b; };
constexpr auto kRelu = []<typename T>(T a) -> T { return a <= 0 ? 0 : a; };

// The C library's exp is a call for each lane, and softmax spends most of its time there. This is
// 2^k times a Taylor series of the rest, in double, whose error is far below float's last place.
constexpr auto kExp = [](float a) {
  const double x = std::clamp(a, -128.0F, 128.0F);
  constexpr double kIntegerInLowBits = 0x1.8p52;
  const double shifted = x * std::numbers::log2e + kIntegerInLowBits;
  const double rest = x - (shifted - kIntegerInLowBits) * std::numbers::ln2;
  double series = 0;
  for (const double factorial : {362880, 40320, 5040, 720, 120, 24, 6, 2, 1, 1}) {
    series = series * rest + 1 / factorial;
  }
  const auto power = std::bit_cast<double>((std::bit_cast<uint64_t>(shifted) + 1023) << 52);
  return static_cast<float>(series * power);
};

// Each step of the series waits for the last, so several vectors go through it side by side.
[[gnu::always_inline]] inline void Exp(const Run& shared) {
  constexpr size_t kLanesAtOnce = 32;
  Run run = shared;
  const size_t most = run.count / kLanesAtOnce * kLanesAtOnce;
#pragma clang loop vectorize(assume_safety) vectorize_width(kLanesAtOnce / 2) interleave_count(2)
  for (size_t i = 0; i < most; ++i) {
    Store(run.to + i * sizeof(float), kExp(Load<float>(run.first, i)));
  }
  run.to += most * sizeof(float);
  run.first += most * sizeof(float);
  run.count -= most;
  MapLoop<float, kExp, void>(run);
}

// The vendor's page has a signed number keep its sign bit, but PTO's tests on the chip lose it.
constexpr auto kShiftLeft = []<typename T>(T a, uint32_t distance) -> T {
  return static_cast<T>(static_cast<uint64_t>(a) << distance);
};
constexpr auto kShiftRight = []<typename T>(T a, uint32_t distance) -> T {
  return int64_t{a} >> distance;
};
constexpr auto kShiftRightRounding = []<typename T>(T a, uint32_t distance) -> T {
  const int64_t half = std::is_signed_v<T> ? int64_t{1} << distance >> 1 : 0;
  return (a + half) >> distance;
};

template <typename T>
[[gnu::always_inline]] inline void Fill(const Run& run) {
  std::byte* to = run.to;
  const auto value = static_cast<T>(run.scalar);
  for (size_t i = 0, count = run.count; i < count; ++i) {
    Store(to + i * sizeof(T), value);
  }
}

[[gnu::always_inline]] inline void AddDequantizeRelu(const Run& run) {
  const auto scale = std::bit_cast<float>(run.scalar);
  for (size_t i = 0; i < run.count; ++i) {
    const int32_t sum = kAdd(Load<int32_t>(run.first, i), Load<int32_t>(run.second, i));
    Store(run.to + i * sizeof(float), kRelu(static_cast<float>(sum) * scale));
  }
}

template <typename T, auto kFunction>
Loop MapEither(bool has_scalar) {
  return has_scalar ? Map<T, kFunction, T>() : Map<T, kFunction>();
}

template <typename T>
Loop FindSigned(KsanLaneOp op, bool has_scalar) {
  switch (op) {
    case KSAN_LANE_ADD:
      return MapEither<T, kAdd>(has_scalar);
    case KSAN_LANE_SUB:
      return Map<T, kSub>();
    case KSAN_LANE_MUL:
      return MapEither<T, kMul>(has_scalar);
    case KSAN_LANE_MAX:
      return MapEither<T, kMax>(has_scalar);
    case KSAN_LANE_MIN:
      return MapEither<T, kMin>(has_scalar);
    case KSAN_LANE_RELU:
      return Map<T, kRelu>();
    case KSAN_LANE_ADD_RELU:
      return Map<T, [](T a, T b) { return kRelu(kAdd(a, b)); }>();
    case KSAN_LANE_SUB_RELU:
      return Map<T, [](T a, T b) { return kRelu(kSub(a, b)); }>();
    case KSAN_LANE_EQ:
      return MapEither<T, [](T a, T b) { return a == b; }>(has_scalar);
    default:
      return nullptr;
  }
}

Loop FindFloat(KsanLaneOp op, bool has_scalar) {
  using T = float;
  switch (op) {
    case KSAN_LANE_DIV:
      return Map<T, [](T a, T b) { return a / b; }>();
    case KSAN_LANE_MLA:
      return MapEither<T, [](T a, T b, T old) { return std::fma(a, b, old); }>(has_scalar);
    case KSAN_LANE_MADD:
      return Map<T, [](T a, T b, T old) { return std::fma(a, old, b); }>();
    case KSAN_LANE_MADD_RELU:
      return Map<T, [](T a, T b, T old) { return kRelu(std::fma(a, old, b)); }>();
    case KSAN_LANE_ABS:
      return Map<T, [](T a) { return std::fabs(a); }>();
    case KSAN_LANE_EXP:
      return Fastest<Exp>();
    case KSAN_LANE_LN:
      return MapLoop<T, [](T a) { return std::log(a); }, void>;
    // Unlike std::sqrt, the builtin leaves errno alone and so is vectorised.
    case KSAN_LANE_SQRT:
      return Map<T, [](T a) { return __builtin_elementwise_sqrt(a); }>();
    case KSAN_LANE_RSQRT:
      return Map<T, [](T a) { return 1 / __builtin_elementwise_sqrt(a); }>();
    case KSAN_LANE_RECIPROCAL:
      return Map<T, [](T a) { return 1 / a; }>();
    case KSAN_LANE_LEAKY_RELU:
      return Map<T, [](T a, T slope) { return a < 0 ? a * slope : a; }, T>();
    case KSAN_LANE_LT:
      return MapEither<T, [](T a, T b) { return a < b; }>(has_scalar);
    case KSAN_LANE_GT:
      return MapEither<T, [](T a, T b) { return a > b; }>(has_scalar);
    case KSAN_LANE_LE:
      return MapEither<T, [](T a, T b) { return a <= b; }>(has_scalar);
    case KSAN_LANE_GE:
      return MapEither<T, [](T a, T b) { return a >= b; }>(has_scalar);
    case KSAN_LANE_NE:
      return MapEither<T, [](T a, T b) { return a != b; }>(has_scalar);
    default:
      const Loop function = FindFunction(op, has_scalar);
      return function != nullptr ? function : FindSigned<T>(op, has_scalar);
  }
}

// Only dav-3510 has these, and they are not worth a version for each kind of host.
template <typename T, auto kFunction>
Loop PlainEither(bool has_scalar) {
  return has_scalar ? MapLoop<T, kFunction, T> : MapLoop<T, kFunction, void>;
}

template <typename T>
Loop FindRareInteger(KsanLaneOp op, bool has_scalar) {
  switch (op) {
    case KSAN_LANE_ADD:
      return PlainEither<T, kAdd>(has_scalar);
    case KSAN_LANE_SUB:
      return PlainEither<T, kSub>(has_scalar);
    case KSAN_LANE_MUL:
      return PlainEither<T, kMul>(has_scalar);
    case KSAN_LANE_MAX:
      return PlainEither<T, kMax>(has_scalar);
    case KSAN_LANE_MIN:
      return PlainEither<T, kMin>(has_scalar);
    case KSAN_LANE_LT:
      return PlainEither<T, [](T a, T b) { return a < b; }>(has_scalar);
    case KSAN_LANE_GT:
      return PlainEither<T, [](T a, T b) { return a > b; }>(has_scalar);
    case KSAN_LANE_EQ:
      return PlainEither<T, [](T a, T b) { return a == b; }>(has_scalar);
    case KSAN_LANE_LE:
      return PlainEither<T, [](T a, T b) { return a <= b; }>(has_scalar);
    case KSAN_LANE_GE:
      return PlainEither<T, [](T a, T b) { return a >= b; }>(has_scalar);
    case KSAN_LANE_NE:
      return PlainEither<T, [](T a, T b) { return a != b; }>(has_scalar);
    default:
      return nullptr;
  }
}

template <typename T, auto kShift>
Loop Shift(bool has_scalar) {
  constexpr auto kByLane = [](T a, T distance) {
    return kShift(a, std::min<uint32_t>(std::make_unsigned_t<T>(distance), sizeof(T) * 8 + 1));
  };
  return has_scalar ? Map<T, kShift, uint32_t>() : MapLoop<T, kByLane, void>;
}

template <typename T>
Loop FindInteger(KsanLaneOp op, bool has_scalar) {
  using Bits = std::make_unsigned_t<T>;
  switch (op) {
    case KSAN_LANE_AND:
      return Map<T, [](T a, T b) -> T { return a & b; }>();
    case KSAN_LANE_OR:
      return Map<T, [](T a, T b) -> T { return a | b; }>();
    case KSAN_LANE_NOT:
      return Map<T, [](T a) -> T { return ~a; }>();
    case KSAN_LANE_SHIFT_LEFT:
      return Shift<T, kShiftLeft>(has_scalar);
    case KSAN_LANE_SHIFT_RIGHT:
      return Shift<T, kShiftRight>(has_scalar);
    case KSAN_LANE_SHIFT_RIGHT_ROUNDING:
      return Map<T, kShiftRightRounding, uint32_t>();
    case KSAN_LANE_DUPLICATE:
      return Fastest<Fill<Bits>>();
    default:
      if constexpr (std::is_signed_v<T>) {
        if (const Loop loop = FindSigned<T>(op, has_scalar)) {
          return loop;
        }
      }
      return FindRareInteger<T>(op, has_scalar);
  }
}

Loop FindInt32(KsanLaneOp op, bool has_scalar) {
  switch (op) {
    case KSAN_LANE_DEQ:
      return Map<int32_t, [](int32_t a, float scale) { return float(a) * scale; }, float>();
    case KSAN_LANE_ADD_DEQ_RELU:
      return Fastest<AddDequantizeRelu>();
    default:
      return FindInteger<int32_t>(op, has_scalar);
  }
}

}  // namespace

Loop HalfAxpy() {
  constexpr auto kAxpy = [](float a, float scale, float old) {
    return Half::FromFloat(a * scale).ToFloat() + old;
  };
  return Map<float, kAxpy, float>();
}

Loop FindArithmetic(KsanLaneOp op, KsanType type, bool has_scalar) {
  switch (type) {
    case KSAN_F32:
      return FindFloat(op, has_scalar);
    case KSAN_I32:
      return FindInt32(op, has_scalar);
    case KSAN_U32:
      return FindInteger<uint32_t>(op, has_scalar);
    case KSAN_I16:
      return FindInteger<int16_t>(op, has_scalar);
    case KSAN_U8:
      return op == KSAN_LANE_DUPLICATE ? Fill<uint8_t> : nullptr;
    case KSAN_U16:
      return FindInteger<uint16_t>(op, has_scalar);
    default:
      return nullptr;
  }
}

}  // namespace ksan::runtime
