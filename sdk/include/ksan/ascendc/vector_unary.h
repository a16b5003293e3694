// Element-wise calls on one tensor, with or without a scalar.
#pragma once

#include "ksan/ascendc/vector_forms.h"
#include "ksan/intrinsics/arithmetic.h"

namespace AscendC {

#define KSAN_UNARY_CALL(Name, intrinsic, ...)                                       \
  template <typename T, bool isSetMask = true>                                      \
  __aicore__ inline void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, \
                              ksan::AnyMask mask, uint8_t repeatTime,               \
                              const UnaryRepeatParams& repeatParams) {              \
    KSAN_REQUIRE_TYPE(Name, PrimT<T>, __VA_ARGS__);                                 \
    mask.Apply<isSetMask, PrimT<T>>();                                              \
    intrinsic(ksan::Ub(dst), ksan::Ub(src), KSAN_UNARY_REPEATS);                    \
  }                                                                                 \
  template <typename T>                                                             \
  __aicore__ inline void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src, \
                              const int32_t& count) {                               \
    KSAN_REQUIRE_TYPE(Name, PrimT<T>, __VA_ARGS__);                                 \
    const ksan::CountedMask counted(count);                                         \
    intrinsic(ksan::Ub(dst), ksan::Ub(src), KSAN_DENSE_UNARY(T, T));                \
  }

KSAN_UNARY_CALL(Abs, vabs, KSAN_FLOATS)
KSAN_UNARY_CALL(Exp, vexp, KSAN_FLOATS)
KSAN_UNARY_CALL(Ln, vln, KSAN_FLOATS)
KSAN_UNARY_CALL(Sqrt, vsqrt, KSAN_FLOATS)
KSAN_UNARY_CALL(Rsqrt, vrsqrt, KSAN_FLOATS)
KSAN_UNARY_CALL(Reciprocal, vrec, KSAN_FLOATS)
KSAN_UNARY_CALL(Relu, vrelu, int32_t, KSAN_FLOATS)
KSAN_UNARY_CALL(Not, vnot, KSAN_WORDS)
#undef KSAN_UNARY_CALL

// Without isSetMask dav-2201's count form too leaves the mask alone, and runs one repeat.
// The last two overloads serve callers that spell out the scalar's type as well.
#define KSAN_SCALAR_CALL(Name, intrinsic, ...)                                                     \
  template <typename T, bool isSetMask = true>                                                     \
  __aicore__ inline void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src,                \
                              ksan::Scalar<PrimT<T>> scalarValue, ksan::AnyMask mask,              \
                              uint8_t repeatTime, const UnaryRepeatParams& repeatParams) {         \
    KSAN_REQUIRE_TYPE(Name, PrimT<T>, __VA_ARGS__);                                                \
    mask.Apply<isSetMask, PrimT<T>>();                                                             \
    intrinsic(ksan::Ub(dst), ksan::Ub(src), scalarValue, KSAN_UNARY_REPEATS);                      \
  }                                                                                                \
  template <typename T, bool isSetMask = true>                                                     \
  __aicore__ inline void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src,                \
                              ksan::Scalar<PrimT<T>> scalarValue, const int32_t& count) {          \
    KSAN_REQUIRE_TYPE(Name, PrimT<T>, __VA_ARGS__);                                                \
    if constexpr (isSetMask || KSAN_ARCH == 3510) {                                                \
      const ksan::CountedMask counted(count);                                                      \
      intrinsic(ksan::Ub(dst), ksan::Ub(src), scalarValue, KSAN_DENSE_UNARY(T, T));                \
    } else {                                                                                       \
      intrinsic(ksan::Ub(dst), ksan::Ub(src), scalarValue, KSAN_DENSE_UNARY(T, T));                \
    }                                                                                              \
  }                                                                                                \
  template <typename T, typename U, bool isSetMask = true>                                         \
  __aicore__ inline void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src,                \
                              ksan::Scalar<U> scalarValue, ksan::AnyMask mask, uint8_t repeatTime, \
                              const UnaryRepeatParams& repeatParams) {                             \
    Name<T, isSetMask>(dst, src, scalarValue, mask, repeatTime, repeatParams);                     \
  }                                                                                                \
  template <typename T, typename U, bool isSetMask = true>                                         \
  __aicore__ inline void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src,                \
                              ksan::Scalar<U> scalarValue, const int32_t& count) {                 \
    Name<T, isSetMask>(dst, src, scalarValue, count);                                              \
  }

KSAN_SCALAR_CALL(Adds, vadds, KSAN_NUMBERS_WITH_SCALAR)
KSAN_SCALAR_CALL(Muls, vmuls, KSAN_NUMBERS_WITH_SCALAR)
KSAN_SCALAR_CALL(Maxs, vmaxs, KSAN_NUMBERS_WITH_SCALAR)
KSAN_SCALAR_CALL(Mins, vmins, KSAN_NUMBERS_WITH_SCALAR)
KSAN_SCALAR_CALL(LeakyRelu, vlrelu, KSAN_FLOATS)
KSAN_SCALAR_CALL(ShiftLeft, vshl, KSAN_INTEGERS)
KSAN_SCALAR_CALL(ShiftRight, vshr, KSAN_INTEGERS)
#undef KSAN_SCALAR_CALL

template <typename T, bool isSetMask = true>
__aicore__ inline void ShiftRight(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                  ksan::Scalar<PrimT<T>> scalarValue, ksan::AnyMask mask,
                                  uint8_t repeatTime, const UnaryRepeatParams& repeatParams,
                                  bool roundEn) {
  KSAN_REQUIRE_TYPE(ShiftRight, PrimT<T>, KSAN_INTEGERS);
  mask.Apply<isSetMask, PrimT<T>>();
  if (KSAN_ARCH == 3510 && roundEn) {
    ksan_invalid_parameter("roundEn is set, but dav-3510 does not round a shift");
    roundEn = false;
  }
  vshr(ksan::Ub(dst), ksan::Ub(src), scalarValue, KSAN_UNARY_REPEATS, roundEn);
}

template <typename T, typename U, bool isSetMask = true>
__aicore__ inline void ShiftRight(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                  ksan::Scalar<U> scalarValue, ksan::AnyMask mask,
                                  uint8_t repeatTime, const UnaryRepeatParams& repeatParams,
                                  bool roundEn) {
  ShiftRight<T, isSetMask>(dst, src, scalarValue, mask, repeatTime, repeatParams, roundEn);
}

template <typename T, typename U, bool isSetMask = true>
__aicore__ inline void Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src,
                            ksan::Scalar<PrimT<U>> scalarValue, ksan::AnyMask mask,
                            uint8_t repeatTime, const UnaryRepeatParams& repeatParams) {
  KSAN_REQUIRE_TYPE_PAIR(Axpy, PrimT<T>, PrimT<U>, KSAN_ACCUMULATING_PAIRS);
  mask.Apply<isSetMask, PrimT<T>>();
  vaxpy(ksan::Ub(dst), ksan::Ub(src), scalarValue, KSAN_UNARY_REPEATS);
}

template <typename T, typename U>
__aicore__ inline void Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src,
                            ksan::Scalar<PrimT<U>> scalarValue, const int32_t& count) {
  KSAN_REQUIRE_TYPE_PAIR(Axpy, PrimT<T>, PrimT<U>, KSAN_ACCUMULATING_PAIRS);
  const ksan::CountedMask counted(count);
  vaxpy(ksan::Ub(dst), ksan::Ub(src), scalarValue, KSAN_DENSE_UNARY(PrimT<T>, PrimT<U>));
}

}  // namespace AscendC
