// Comparisons, selection and the compare-mask register.
#pragma once

#include "ksan/abi/dav3510.h"
#include "ksan/intrinsics/elementwise_call.h"

#define KSAN_COMPARING_INTRINSICS(suffix, op, ...)                                     \
  template <typename T>                                                                \
  __aicore__ inline void vcmp_##suffix(const __ubuf__ T* src0, const __ubuf__ T* src1, \
                                       KSAN_BINARY_STRIDES) {                          \
    KSAN_REQUIRE_TYPE(vcmp_##suffix, T, KSAN_ORDERED_TYPES);                           \
    KSAN_DESCRIBE_BINARY(vcmp_##suffix, op, uint8_t, T, 0);                            \
    ksan_compare_to_register(&call);                                                   \
  }                                                                                    \
  template <typename T>                                                                \
  __aicore__ inline void vcmpv_##suffix(__ubuf__ uint8_t* dst, const __ubuf__ T* src0, \
                                        const __ubuf__ T* src1, KSAN_BINARY_STRIDES) { \
    KSAN_REQUIRE_TYPE(vcmpv_##suffix, T, __VA_ARGS__);                                 \
    KSAN_DESCRIBE_BINARY(vcmpv_##suffix, op, uint8_t, T, ksan::Address(dst));          \
    (KSAN_ARCH == 3510 ? ksan_compare_masked : ksan_compare)(&call);                   \
  }                                                                                    \
  template <typename T>                                                                \
  __aicore__ inline void vcmpvs_##suffix(__ubuf__ uint8_t* dst, const __ubuf__ T* src, \
                                         ksan::Scalar<T> scalar, KSAN_UNARY_STRIDES) { \
    KSAN_REQUIRE_TYPE(vcmpvs_##suffix, T, __VA_ARGS__);                                \
    KSAN_DESCRIBE_UNARY(vcmpvs_##suffix, op, uint8_t, T, 0, ksan::BitsOf(scalar));     \
    (KSAN_ARCH == 3510 ? ksan_compare_masked : ksan_compare)(&call);                   \
  }                                                                                    \
  KSAN_PACKED_WITH_SCALAR(vcmpvs_##suffix)

KSAN_COMPARING_INTRINSICS(lt, KSAN_LANE_LT, KSAN_ORDERED_TYPES)
KSAN_COMPARING_INTRINSICS(gt, KSAN_LANE_GT, KSAN_ORDERED_TYPES)
KSAN_COMPARING_INTRINSICS(eq, KSAN_LANE_EQ, KSAN_EQUATED_TYPES)
KSAN_COMPARING_INTRINSICS(le, KSAN_LANE_LE, KSAN_ORDERED_TYPES)
KSAN_COMPARING_INTRINSICS(ge, KSAN_LANE_GE, KSAN_ORDERED_TYPES)
KSAN_COMPARING_INTRINSICS(ne, KSAN_LANE_NE, KSAN_ORDERED_TYPES)
#undef KSAN_COMPARING_INTRINSICS

// `selectMode` is a KsanSelectMode, as a number or in any enumeration.
template <typename T, typename Mode = uint8_t>
__aicore__ inline void vsel(__ubuf__ T* dst, const __ubuf__ T* src0, const __ubuf__ void* src1,
                            KSAN_BINARY_STRIDES, Mode selectMode = KSAN_SELECT_BITS) {
  KSAN_REQUIRE_TYPE(vsel, T, KSAN_ORDERED_TYPES);
  KSAN_DESCRIBE_BINARY(vsel, KSAN_LANE_SELECT, T, T, ksan::Address(dst));
  ksan_select(&call, static_cast<uint8_t>(selectMode));
}

__aicore__ inline void set_cmpmask(const __ubuf__ void* src) {
  ksan_load_compare_mask(ksan::Address(src));
}

__aicore__ inline void get_cmpmask(__ubuf__ void* dst) {
  ksan_store_compare_mask(ksan::Address(dst));
}
