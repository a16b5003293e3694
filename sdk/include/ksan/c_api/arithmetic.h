// The C API's element-wise arithmetic, logic and comparisons.
#pragma once

#include "ksan/c_api/vector_forms.h"

namespace ksan {

// Defines stem(dst, src0, ...), which calls the intrinsic for their types.
#define KSAN_BY_TYPES(stem)                                                                 \
  template <typename T, typename U, typename... Rest>                                       \
  __aicore__ inline void stem##_as(__ubuf__ T* dst, const __ubuf__ U* src0, Rest... rest) { \
    if constexpr (kIsOneOf<T, U>) {                                                         \
      stem(dst, src0, rest...);                                                             \
    } else if constexpr (kIsOneOf<U, float>) {                                              \
      stem##conv_f322f16(dst, src0, rest...);                                               \
    } else if constexpr (kIsOneOf<U, half>) {                                               \
      stem##conv_f162s8(dst, src0, rest...);                                                \
    } else {                                                                                \
      stem##conv_s162s8(dst, src0, rest...);                                                \
    }                                                                                       \
  }
KSAN_BY_TYPES(vaddrelu)
KSAN_BY_TYPES(vsubrelu)
#undef KSAN_BY_TYPES

}  // namespace ksan

KSAN_C_BINARY(asc_add, vadd)
KSAN_C_BINARY(asc_sub, vsub)
KSAN_C_BINARY(asc_mul, vmul)
KSAN_C_BINARY(asc_div, vdiv)
KSAN_C_BINARY(asc_max, vmax)
KSAN_C_BINARY(asc_min, vmin)
KSAN_C_BINARY(asc_and, vand)
KSAN_C_BINARY(asc_or, vor)
KSAN_C_BINARY(asc_fma, vmla)
KSAN_C_BINARY(asc_mul_add, vmadd)
KSAN_C_BINARY(asc_mul_add_relu, vmaddrelu)
KSAN_C_BINARY(asc_add_relu, ksan::vaddrelu_as)
KSAN_C_BINARY(asc_sub_relu, ksan::vsubrelu_as)
KSAN_C_BINARY(asc_mul_cast_half2int8, vmulconv_f162s8)
KSAN_C_BINARY(asc_mul_cast_half2uint8, vmulconv_f162u8)
KSAN_C_BINARY(asc_select, vsel)

KSAN_C_UNARY(asc_abs, vabs)
KSAN_C_UNARY(asc_exp, vexp)
KSAN_C_UNARY(asc_log, vln)
KSAN_C_UNARY(asc_not, vnot)
KSAN_C_UNARY(asc_rcp, vrec)
KSAN_C_UNARY(asc_relu, vrelu)
KSAN_C_UNARY(asc_rsqrt, vrsqrt)
KSAN_C_UNARY(asc_sqrt, vsqrt)

KSAN_C_WITH_SCALAR(asc_add_scalar, vadds, ksan::Scalar<U>, value)
KSAN_C_WITH_SCALAR(asc_sub_scalar, vadds, ksan::Scalar<U>, int64_t{0} - value)
KSAN_C_WITH_SCALAR(asc_mul_scalar, vmuls, ksan::Scalar<U>, value)
KSAN_C_WITH_SCALAR(asc_max_scalar, vmaxs, ksan::Scalar<U>, value)
KSAN_C_WITH_SCALAR(asc_min_scalar, vmins, ksan::Scalar<U>, value)
KSAN_C_WITH_SCALAR(asc_leakyrelu, vlrelu, ksan::Scalar<U>, value)
KSAN_C_WITH_SCALAR(asc_axpy, vaxpy, ksan::Scalar<U>, value)
KSAN_C_WITH_SCALAR(asc_shiftleft, vshl, uint32_t, value)
KSAN_C_WITH_SCALAR(asc_shiftright, vshr, ksan::Scalar<U>, value)
KSAN_C_WITH_SCALAR(asc_shiftright_round, vshr, ksan::Scalar<U>, value, true)

KSAN_C_CALL(AIV, asc_duplicate,
            (__ubuf__ T * dst, ksan::Scalar<T> src, uint8_t repeat, uint16_t dst_block_stride,
             uint16_t dst_repeat_stride),
            vector_dup(dst, src, repeat, dst_block_stride, 1, dst_repeat_stride, 0))
KSAN_C_COUNTED(asc_duplicate, (__ubuf__ T * dst, ksan::Scalar<T> src, uint32_t count),
               vector_dup(dst, src, KSAN_DENSE_UNARY(T, T)))

// Into the compare-mask register, into UB, and with a scalar.
#define KSAN_C_COMPARISON(name, suffix)                                                         \
  KSAN_C_CALL_AND_SYNC(AIV, name,                                                               \
                       (const __ubuf__ T* src0, const __ubuf__ T* src1, KSAN_C_BINARY_STRIDES), \
                       vcmp_##suffix(src0, src1, KSAN_C_BINARY_REPEATS))                        \
  KSAN_C_CALL_AND_SYNC(AIV, name, (KSAN_C_BINARY_OPERANDS, KSAN_C_BINARY_STRIDES),              \
                       vcmpv_##suffix(dst, src0, src1, KSAN_C_BINARY_REPEATS))                  \
  KSAN_C_CALL_AND_SYNC(AIV, name##_scalar,                                                      \
                       (KSAN_C_UNARY_OPERANDS, ksan::Scalar<U> value, KSAN_C_UNARY_STRIDES),    \
                       vcmpvs_##suffix(dst, src, value, KSAN_C_UNARY_REPEATS))

KSAN_C_COMPARISON(asc_eq, eq)
KSAN_C_COMPARISON(asc_ne, ne)
KSAN_C_COMPARISON(asc_lt, lt)
KSAN_C_COMPARISON(asc_le, le)
KSAN_C_COMPARISON(asc_gt, gt)
KSAN_C_COMPARISON(asc_ge, ge)
#undef KSAN_C_COMPARISON

KSAN_C_CALL(AIV, asc_get_cmp_mask, (__ubuf__ void* dst), get_cmpmask(dst))
KSAN_C_CALL(AIV, asc_set_cmp_mask, (const __ubuf__ void* sel_mask), set_cmpmask(sel_mask))
