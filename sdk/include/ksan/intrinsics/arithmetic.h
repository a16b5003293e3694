// Element-wise arithmetic, logic and fills.
#pragma once

#include "ksan/intrinsics/elementwise_call.h"

#define KSAN_BINARY_INTRINSIC(name, op, ...)                                                   \
  template <typename T>                                                                        \
  __aicore__ inline void name(__ubuf__ T* dst, const __ubuf__ T* src0, const __ubuf__ T* src1, \
                              KSAN_BINARY_STRIDES, KSAN_STRIDE_MODES) {                        \
    KSAN_REFUSE_STRIDE_MODES(name)                                                             \
    KSAN_REQUIRE_TYPE(name, T, __VA_ARGS__);                                                   \
    KSAN_DESCRIBE_BINARY(name, op, T, T, ksan::Address(dst));                                  \
    ksan_elementwise(&call);                                                                   \
  }                                                                                            \
  KSAN_PACKED_BINARY(name)

KSAN_BINARY_INTRINSIC(vadd, KSAN_LANE_ADD, KSAN_NUMBERS)
KSAN_BINARY_INTRINSIC(vsub, KSAN_LANE_SUB, KSAN_NUMBERS)
KSAN_BINARY_INTRINSIC(vmul, KSAN_LANE_MUL, KSAN_NUMBERS)
KSAN_BINARY_INTRINSIC(vdiv, KSAN_LANE_DIV, KSAN_FLOATS)
KSAN_BINARY_INTRINSIC(vmax, KSAN_LANE_MAX, KSAN_NUMBERS)
KSAN_BINARY_INTRINSIC(vmin, KSAN_LANE_MIN, KSAN_NUMBERS)
KSAN_BINARY_INTRINSIC(vand, KSAN_LANE_AND, KSAN_WORDS)
KSAN_BINARY_INTRINSIC(vor, KSAN_LANE_OR, KSAN_WORDS)
KSAN_BINARY_INTRINSIC(vaddrelu, KSAN_LANE_ADD_RELU, int16_t, KSAN_FLOATS)
KSAN_BINARY_INTRINSIC(vsubrelu, KSAN_LANE_SUB_RELU, int16_t, KSAN_FLOATS)
KSAN_BINARY_INTRINSIC(vmadd, KSAN_LANE_MADD, KSAN_FLOATS)
KSAN_BINARY_INTRINSIC(vmaddrelu, KSAN_LANE_MADD_RELU, KSAN_FLOATS)
#undef KSAN_BINARY_INTRINSIC

#define KSAN_UNARY_INTRINSIC(name, op, ...)                                               \
  template <typename T>                                                                   \
  __aicore__ inline void name(__ubuf__ T* dst, const __ubuf__ T* src, KSAN_UNARY_STRIDES, \
                              KSAN_STRIDE_MODES) {                                        \
    KSAN_REFUSE_STRIDE_MODES(name)                                                        \
    KSAN_REQUIRE_TYPE(name, T, __VA_ARGS__);                                              \
    KSAN_DESCRIBE_UNARY(name, op, T, T, 0, 0);                                            \
    ksan_elementwise(&call);                                                              \
  }                                                                                       \
  template <typename T>                                                                   \
  __aicore__ inline void name(__ubuf__ T* dst, const __ubuf__ T* src, uint64_t config) {  \
    name(dst, src, KSAN_UNARY_FIELDS(config));                                            \
  }

KSAN_UNARY_INTRINSIC(vabs, KSAN_LANE_ABS, KSAN_FLOATS)
KSAN_UNARY_INTRINSIC(vexp, KSAN_LANE_EXP, KSAN_FLOATS)
KSAN_UNARY_INTRINSIC(vln, KSAN_LANE_LN, KSAN_FLOATS)
KSAN_UNARY_INTRINSIC(vsqrt, KSAN_LANE_SQRT, KSAN_FLOATS)
KSAN_UNARY_INTRINSIC(vrsqrt, KSAN_LANE_RSQRT, KSAN_FLOATS)
KSAN_UNARY_INTRINSIC(vrec, KSAN_LANE_RECIPROCAL, KSAN_FLOATS)
KSAN_UNARY_INTRINSIC(vrelu, KSAN_LANE_RELU, int32_t, KSAN_FLOATS)
KSAN_UNARY_INTRINSIC(vnot, KSAN_LANE_NOT, KSAN_WORDS)
#undef KSAN_UNARY_INTRINSIC

#define KSAN_SCALAR_INTRINSIC(name, op, ...)                                                  \
  template <typename T>                                                                       \
  __aicore__ inline void name(__ubuf__ T* dst, const __ubuf__ T* src, ksan::Scalar<T> scalar, \
                              KSAN_UNARY_STRIDES, KSAN_STRIDE_MODES) {                        \
    KSAN_REFUSE_STRIDE_MODES(name)                                                            \
    KSAN_REQUIRE_TYPE(name, T, __VA_ARGS__);                                                  \
    KSAN_DESCRIBE_UNARY(name, op, T, T, 0, ksan::BitsOf(scalar));                             \
    ksan_elementwise(&call);                                                                  \
  }                                                                                           \
  KSAN_PACKED_WITH_SCALAR(name)

KSAN_SCALAR_INTRINSIC(vadds, KSAN_LANE_ADD, KSAN_NUMBERS_WITH_SCALAR)
KSAN_SCALAR_INTRINSIC(vmuls, KSAN_LANE_MUL, KSAN_NUMBERS_WITH_SCALAR)
KSAN_SCALAR_INTRINSIC(vmaxs, KSAN_LANE_MAX, KSAN_NUMBERS_WITH_SCALAR)
KSAN_SCALAR_INTRINSIC(vmins, KSAN_LANE_MIN, KSAN_NUMBERS_WITH_SCALAR)
KSAN_SCALAR_INTRINSIC(vlrelu, KSAN_LANE_LEAKY_RELU, KSAN_FLOATS)
#undef KSAN_SCALAR_INTRINSIC

template <typename T, typename U>
__aicore__ inline void vmla(__ubuf__ T* dst, const __ubuf__ U* src0, const __ubuf__ U* src1,
                            KSAN_BINARY_STRIDES, KSAN_STRIDE_MODES) {
  KSAN_REFUSE_STRIDE_MODES(vmla)
  KSAN_REQUIRE_TYPE_PAIR(vmla, T, U, KSAN_ACCUMULATING_PAIRS);
  KSAN_DESCRIBE_BINARY(vmla, KSAN_LANE_MLA, T, U, ksan::Address(dst));
  ksan_elementwise(&call);
}
KSAN_PACKED_BINARY(vmla)

template <typename T, typename U>
__aicore__ inline void vaxpy(__ubuf__ T* dst, const __ubuf__ U* src, ksan::Scalar<U> scalar,
                             KSAN_UNARY_STRIDES) {
  KSAN_REQUIRE_TYPE_PAIR(vaxpy, T, U, KSAN_ACCUMULATING_PAIRS);
  KSAN_DESCRIBE_UNARY(vaxpy, KSAN_LANE_MLA, T, U, 0, ksan::BitsOf(scalar));
  ksan_elementwise(&call);
}
KSAN_PACKED_WITH_SCALAR(vaxpy)

template <typename T>
__aicore__ inline void vshl(__ubuf__ T* dst, const __ubuf__ T* src, uint32_t distance,
                            KSAN_UNARY_STRIDES) {
  KSAN_REQUIRE_TYPE(vshl, T, KSAN_INTEGERS);
  KSAN_DESCRIBE_UNARY(vshl, KSAN_LANE_SHIFT_LEFT, T, T, 0, distance);
  ksan_elementwise(&call);
}

template <typename T>
__aicore__ inline void vshr(__ubuf__ T* dst, const __ubuf__ T* src, uint32_t distance,
                            KSAN_UNARY_STRIDES, bool round = false) {
  KSAN_REQUIRE_TYPE(vshr, T, KSAN_INTEGERS);
  const uint8_t op = round ? KSAN_LANE_SHIFT_RIGHT_ROUNDING : KSAN_LANE_SHIFT_RIGHT;
  KSAN_DESCRIBE_UNARY(vshr, op, T, T, 0, distance);
  ksan_elementwise(&call);
}

template <typename T>
__aicore__ inline void vector_dup(__ubuf__ T* dst, ksan::Scalar<T> scalar, uint8_t repeat,
                                  uint16_t dstBlockStride, uint16_t /*srcBlockStride*/,
                                  uint16_t dstRepeatStride, uint16_t /*srcRepeatStride*/) {
  if constexpr (KSAN_ARCH != 3510 || sizeof(T) != 1) {
    KSAN_REQUIRE_TYPE(vector_dup, T, KSAN_FILL_TYPES);
  }
  KsanElementwise call = {};
  call.name = "vector_dup";
  call.op = KSAN_LANE_DUPLICATE;
  call.result_type = call.source_type = ksan::TypeOf<T>();
  call.repeats = repeat;
  call.scalar = ksan::BitsOf(scalar);
  call.result = {ksan::Address(dst), dstBlockStride, dstRepeatStride};
  ksan_elementwise(&call);
}
