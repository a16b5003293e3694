// Reduction intrinsics. dstRepeatStride counts one repeat's results; the other strides, blocks.
#pragma once

#include "ksan/abi/reduce.h"
#include "ksan/intrinsics/types.h"

enum Order_t {
  VALUE_INDEX = KSAN_VALUE_INDEX,
  INDEX_VALUE = KSAN_INDEX_VALUE,
  ONLY_VALUE = KSAN_ONLY_VALUE,
  ONLY_INDEX = KSAN_ONLY_INDEX
};

#define KSAN_REDUCE_INTRINSIC(name, op, result, ...)                                  \
  template <typename T>                                                               \
  __aicore__ inline void name(__ubuf__ T* dst, const __ubuf__ T* src, uint8_t repeat, \
                              uint16_t dstRepeatStride, uint16_t srcBlockStride,      \
                              uint16_t srcRepeatStride __VA_OPT__(, ) __VA_ARGS__) {  \
    static_assert(ksan::kIsOneOf<T, half, float>, #name " takes half or float");      \
    const KsanReduce call = {op,                                                      \
                             result,                                                  \
                             ksan::TypeOf<T>(),                                       \
                             repeat,                                                  \
                             ksan::Address(dst),                                      \
                             dstRepeatStride,                                         \
                             {ksan::Address(src), srcBlockStride, srcRepeatStride}};  \
    ksan_reduce(&call);                                                               \
  }

KSAN_REDUCE_INTRINSIC(vcadd, KSAN_VCADD, accumulate ? KSAN_ACCUMULATE : KSAN_ONLY_VALUE,
                      bool accumulate = false)
KSAN_REDUCE_INTRINSIC(vcmax, KSAN_VCMAX, static_cast<KsanReduceResult>(order),
                      Order_t order = VALUE_INDEX)
KSAN_REDUCE_INTRINSIC(vcmin, KSAN_VCMIN, static_cast<KsanReduceResult>(order),
                      Order_t order = VALUE_INDEX)
KSAN_REDUCE_INTRINSIC(vcgadd, KSAN_VCGADD, KSAN_ONLY_VALUE)
KSAN_REDUCE_INTRINSIC(vcgmax, KSAN_VCGMAX, KSAN_ONLY_VALUE)
KSAN_REDUCE_INTRINSIC(vcgmin, KSAN_VCGMIN, KSAN_ONLY_VALUE)
KSAN_REDUCE_INTRINSIC(vcpadd, KSAN_VCPADD, KSAN_ONLY_VALUE)

#undef KSAN_REDUCE_INTRINSIC

__aicore__ inline int64_t get_acc_val() { return ksan_get_accumulator(); }
__aicore__ inline int64_t get_max_min_cnt() { return ksan_get_extremum(); }
