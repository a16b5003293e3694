// The C API's reductions.
#pragma once

#include "ksan/c_api/vector_forms.h"

#define KSAN_C_REDUCTION(name, intrinsic, ...)                                                    \
  KSAN_C_CALL(AIV, name,                                                                          \
              (KSAN_C_UNARY_OPERANDS, uint8_t repeat, uint16_t dst_repeat_stride,                 \
               uint16_t src_block_stride, uint16_t src_repeat_stride),                            \
              intrinsic(dst, src, repeat, dst_repeat_stride, src_block_stride, src_repeat_stride, \
                        ##__VA_ARGS__))                                                           \
  KSAN_C_COUNTED(name, (KSAN_C_UNARY_OPERANDS, uint32_t count),                                   \
                 intrinsic(dst, src, 1, 1, 1, 8, ##__VA_ARGS__))

KSAN_C_REDUCTION(asc_pair_reduce_sum, vcpadd)
KSAN_C_REDUCTION(asc_datablock_reduce_sum, vcgadd)
KSAN_C_REDUCTION(asc_datablock_reduce_max, vcgmax)
KSAN_C_REDUCTION(asc_datablock_reduce_min, vcgmin)
KSAN_C_REDUCTION(asc_repeat_reduce_sum, vcadd)
KSAN_C_REDUCTION(asc_repeat_reduce_max_value_index, vcmax, VALUE_INDEX)
KSAN_C_REDUCTION(asc_repeat_reduce_max_index_value, vcmax, INDEX_VALUE)
KSAN_C_REDUCTION(asc_repeat_reduce_max_only_value, vcmax, ONLY_VALUE)
KSAN_C_REDUCTION(asc_repeat_reduce_max_only_index, vcmax, ONLY_INDEX)
KSAN_C_REDUCTION(asc_repeat_reduce_min_value_index, vcmin, VALUE_INDEX)
KSAN_C_REDUCTION(asc_repeat_reduce_min_index_value, vcmin, INDEX_VALUE)
KSAN_C_REDUCTION(asc_repeat_reduce_min_only_value, vcmin, ONLY_VALUE)
KSAN_C_REDUCTION(asc_repeat_reduce_min_only_index, vcmin, ONLY_INDEX)
#undef KSAN_C_REDUCTION

namespace ksan {

template <typename T>
__aicore__ inline void ReadExtremum(T& value, uint32_t& index) {
  static_assert(kIsOneOf<T, half, float>, "the value of a reduction is a half or a float");
  const uint64_t both = get_max_min_cnt();
  __builtin_memcpy(&value, &both, sizeof(T));
  index = both >> 32;
}

}  // namespace ksan

KSAN_C_CALL(AIV, asc_get_reduce_max_cnt, (T & val, uint32_t& index), ksan::ReadExtremum(val, index))
KSAN_C_CALL(AIV, asc_get_reduce_min_cnt, (T & val, uint32_t& index), ksan::ReadExtremum(val, index))
