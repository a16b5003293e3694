// The math functions and the activations, which work element by element.
#pragma once

#include "ksan/ascendc/advanced/call.h"

namespace AscendC {

// A function of `sources`, with or without sharedTmpBuffer and calCount. Without a count it takes
// that of src. The flags after isReuseSource choose between ways to compute one result.
#define KSAN_LIST(...) __VA_ARGS__
// NOLINTBEGIN(bugprone-macro-parentheses): the name is a template's.
#define KSAN_FOUR_FORMS(Name, types, parameters, sources, series)                                \
  template <typename T, bool isReuseSource = false, bool...>                                     \
  __aicore__ inline void Name(ksan::Ref<T> dst, KSAN_LIST parameters,                            \
                              ksan::Ref<uint8_t> sharedTmpBuffer, const uint32_t calCount) {     \
    KSAN_REQUIRE_TYPE(Name, T, KSAN_LIST types);                                                 \
    (series).Count(calCount).Reusing(isReuseSource).Run(sharedTmpBuffer);                        \
  }                                                                                              \
  template <typename T, bool... kFlags>                                                          \
  __aicore__ inline void Name(ksan::Ref<T> dst, KSAN_LIST parameters,                            \
                              ksan::Ref<uint8_t> sharedTmpBuffer) {                              \
    Name<T, kFlags...>(dst, KSAN_LIST sources, sharedTmpBuffer, src.GetSize());                  \
  }                                                                                              \
  template <typename T, bool... kFlags>                                                          \
  __aicore__ inline void Name(ksan::Ref<T> dst, KSAN_LIST parameters, const uint32_t calCount) { \
    Name<T, kFlags...>(dst, KSAN_LIST sources, ksan::FreeSpace(), calCount);                     \
  }                                                                                              \
  template <typename T, bool... kFlags>                                                          \
  __aicore__ inline void Name(ksan::Ref<T> dst, KSAN_LIST parameters) {                          \
    Name<T, kFlags...>(dst, KSAN_LIST sources, ksan::FreeSpace(), src.GetSize());                \
  }
// NOLINTEND(bugprone-macro-parentheses)

#define KSAN_UNARY(Name) \
  KSAN_FOUR_FORMS(Name, (KSAN_FLOATS), (ksan::Ref<T> src), (src), ksan::Series(#Name, dst, src))
#define KSAN_BINARY(Name, ...)                                                             \
  KSAN_FOUR_FORMS(Name, (__VA_ARGS__), (ksan::Ref<T> src, ksan::Ref<T> src1), (src, src1), \
                  ksan::Series(#Name, dst, src, src1))

KSAN_UNARY(Acos)
KSAN_UNARY(Acosh)
KSAN_UNARY(Asin)
KSAN_UNARY(Asinh)
KSAN_UNARY(Atan)
KSAN_UNARY(Atanh)
KSAN_UNARY(Ceil)
KSAN_UNARY(Cos)
KSAN_UNARY(Cosh)
KSAN_UNARY(Digamma)
KSAN_UNARY(Erf)
KSAN_UNARY(Erfc)
KSAN_UNARY(FasterGelu)
KSAN_UNARY(FasterGeluV2)
KSAN_UNARY(Floor)
KSAN_UNARY(Frac)
KSAN_UNARY(Gelu)
KSAN_UNARY(Lgamma)
KSAN_UNARY(Log)
KSAN_UNARY(Log10)
KSAN_UNARY(Log2)
KSAN_UNARY(Round)
KSAN_UNARY(Sigmoid)
KSAN_UNARY(Sign)
KSAN_UNARY(Sin)
KSAN_UNARY(Sinh)
KSAN_UNARY(Tan)
KSAN_UNARY(Tanh)
KSAN_UNARY(Trunc)

KSAN_BINARY(Fmod, KSAN_FLOATS)
KSAN_BINARY(GeGLU, KSAN_FLOATS)
KSAN_BINARY(Power, KSAN_FLOATS, int32_t)
KSAN_BINARY(ReGlu, KSAN_FLOATS, bfloat16_t)
KSAN_BINARY(Xor, KSAN_16_BIT_INTEGERS)

KSAN_FOUR_FORMS(Power, (KSAN_FLOATS, int32_t), (ksan::Ref<T> src, const T& exponent),
                (src, exponent),
                ksan::Series("Power", dst, src).Scalars(exponent).Element(exponent))
KSAN_FOUR_FORMS(
    Power, (KSAN_FLOATS, int32_t), (const T& base, ksan::Ref<T> src), (base, src),
    ksan::Series("Power", dst, src).Scalars(base).Element(base).Flag(KSAN_SERIES_SWAPPED))
KSAN_FOUR_FORMS(SwiGLU, (KSAN_FLOATS), (ksan::Ref<T> src, ksan::Ref<T> src1, const float& beta),
                (src, src1, beta), ksan::Series("SwiGLU", dst, src, src1).Scalars(beta))

#undef KSAN_BINARY
#undef KSAN_UNARY
#undef KSAN_FOUR_FORMS
#undef KSAN_LIST

#define KSAN_CLAMP(Name)                                                              \
  template <typename T, bool isReuseSource = false>                                   \
  __aicore__ inline void Name(ksan::Ref<T> dst, ksan::Ref<T> src, const T scalar,     \
                              const uint32_t calCount) {                              \
    KSAN_REQUIRE_TYPE(Name, T, KSAN_FLOATS);                                          \
    ksan::Series(#Name, dst, src).Count(calCount).Scalars(scalar).Run();              \
  }                                                                                   \
  template <typename T, bool isReuseSource = false>                                   \
  __aicore__ inline void Name(ksan::Ref<T> dst, ksan::Ref<T> src, ksan::Ref<uint8_t>, \
                              const T scalar, const uint32_t calCount) {              \
    Name(dst, src, scalar, calCount);                                                 \
  }

KSAN_CLAMP(ClampMax)
KSAN_CLAMP(ClampMin)

#undef KSAN_CLAMP

template <typename T, bool isReuseSource = false>
__aicore__ inline void Silu(ksan::Ref<T> dstLocal, ksan::Ref<T> srcLocal, uint32_t dataSize) {
  KSAN_REQUIRE_TYPE(Silu, T, KSAN_FLOATS);
  ksan::Series("Silu", dstLocal, srcLocal).Count(dataSize).Run();
}

template <typename T, bool isReuseSource = false>
__aicore__ inline void Swish(ksan::Ref<T> dstLocal, ksan::Ref<T> srcLocal, uint32_t dataSize,
                             const T scalarValue) {
  KSAN_REQUIRE_TYPE(Swish, T, KSAN_FLOATS);
  ksan::Series("Swish", dstLocal, srcLocal).Count(dataSize).Scalars(scalarValue).Run();
}

template <typename T, typename U, bool isReuseSource = false>
__aicore__ inline void Axpy(ksan::Ref<T> dst, ksan::Ref<U> src, const U scalarValue,
                            ksan::Ref<uint8_t> sharedTmpBuffer, const uint32_t calCount) {
  KSAN_REQUIRE_TYPE_PAIR(Axpy, T, U, KSAN_ACCUMULATING_PAIRS);
  ksan::Series("Axpy", dst, src).Count(calCount).Scalars(scalarValue).Run(sharedTmpBuffer);
}

template <typename T, uint8_t taylorExpandLevel, bool isReuseSource = false>
__aicore__ inline void Exp(ksan::Ref<T> dstLocal, ksan::Ref<T> srcLocal,
                           ksan::Ref<uint8_t> sharedTmpBuffer, const uint32_t calCount) {
  KSAN_REQUIRE_TYPE(Exp, T, KSAN_FLOATS);
  ksan::Series(taylorExpandLevel != 0 ? "Exp" : "ExpAtOnce", dstLocal, srcLocal)
      .Count(calCount)
      .Reusing(isReuseSource)
      .Run(sharedTmpBuffer);
}
template <typename T, uint8_t taylorExpandLevel, bool isReuseSource = false>
__aicore__ inline void Exp(ksan::Ref<T> dstLocal, ksan::Ref<T> srcLocal, const uint32_t calCount) {
  Exp<T, taylorExpandLevel, isReuseSource>(dstLocal, srcLocal, ksan::FreeSpace(), calCount);
}

}  // namespace AscendC
