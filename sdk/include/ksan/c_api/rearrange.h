// The C API's calls that move, gather, transpose and sort lanes.
#pragma once

#include "ksan/c_api/vector_forms.h"

KSAN_C_UNARY(asc_copy, vcopy)
KSAN_C_CALL_AND_SYNC(AIV, asc_brcb,
                     (KSAN_C_UNARY_OPERANDS, uint16_t dst_block_stride, uint16_t dst_repeat_stride,
                      uint8_t repeat),
                     vbrcb(dst, src, dst_block_stride, dst_repeat_stride, repeat))

KSAN_C_CALL(AIV, asc_gather,
            (__ubuf__ T * dst, const __ubuf__ T* src, const __ubuf__ uint32_t* src_offset,
             uint16_t dst_repeat_stride, uint8_t repeat),
            vgather(dst, src_offset, ksan::Address(src), dst_repeat_stride, repeat))
KSAN_C_COUNTED(asc_gather,
               (__ubuf__ T * dst, const __ubuf__ T* src, const __ubuf__ uint32_t* src_offset,
                uint32_t count),
               vgather(dst, src_offset, ksan::Address(src), 8, 1))
KSAN_C_CALL_AND_SYNC(AIV, asc_gather_datablock,
                     (__ubuf__ T * dst, const __ubuf__ T* src, const __ubuf__ uint32_t* src_offset,
                      uint16_t dst_repeat_stride, uint8_t dst_block_stride, uint8_t repeat),
                     vgatherb(dst, src_offset, ksan::Address(src), dst_repeat_stride,
                              dst_block_stride, repeat))

KSAN_C_CALL(AIV, asc_reduce,
            (KSAN_C_BINARY_OPERANDS, uint16_t repeat, uint8_t src0_block_stride,
             uint8_t pattern_mode, uint16_t src0_repeat_stride, uint8_t src1_repeat_stride),
            vreducev2(dst, src0, src1, repeat, src0_block_stride, pattern_mode, src0_repeat_stride,
                      src1_repeat_stride))
KSAN_C_COUNTED(asc_reduce, (KSAN_C_BINARY_OPERANDS, uint32_t count),
               vreducev2(dst, src0, src1, 1, 1, 0, 8, 8))
KSAN_C_CALL(AIV, asc_squeeze, (KSAN_C_BINARY_OPERANDS, KSAN_C_BINARY_STRIDES),
            vreduce(dst, src0, src1, KSAN_C_BINARY_REPEATS))

__aicore__ inline int64_t asc_get_rsvd_count() {
  return g_coreType == AscendC::AIV ? get_rsvd_cnt() : 0;
}

KSAN_C_CALL_AND_SYNC(AIV, asc_transpose, (KSAN_C_UNARY_OPERANDS), vtranspose(dst, src))

template <typename T>
__aicore__ inline void asc_set_va_reg(ub_addr8_t addr, __ubuf__ T* const* src_array) {
  if ASC_IS_AIV {
    uint64_t addresses[8];
    for (int i = 0; i < 8; ++i) {
      addresses[i] = ksan::Address(src_array[i]);
    }
    set_va_reg_sb(addr, addresses);
  }
}

#define KSAN_C_LISTS \
  ub_addr8_t dst, ub_addr8_t src, uint8_t repeat, uint16_t dst_stride, uint16_t src_stride
KSAN_C_CALL_AND_SYNC(AIV, asc_transto5hd_b8, (KSAN_C_LISTS, bool dst_high_half, bool src_high_half),
                     scatter_vnchwconv_b8(dst, src, repeat, dst_stride, src_stride, dst_high_half,
                                          src_high_half))
KSAN_C_CALL_AND_SYNC(AIV, asc_transto5hd_b16, (KSAN_C_LISTS),
                     scatter_vnchwconv_b16(dst, src, repeat, dst_stride, src_stride))
KSAN_C_CALL_AND_SYNC(AIV, asc_transto5hd_b32, (KSAN_C_LISTS),
                     scatter_vnchwconv_b32(dst, src, repeat, dst_stride, src_stride))
#undef KSAN_C_LISTS

constexpr uint8_t ASC_C_API_MRGSORT_ELEMENT_LEN = 4;

KSAN_C_CALL_AND_SYNC(AIV, asc_bitsort,
                     (__ubuf__ T * dst, const __ubuf__ T* src0, const __ubuf__ uint32_t* src1,
                      int32_t repeat),
                     ksan::CheckRange("repeat", repeat, 0, UINT8_MAX);
                     vbitsort(dst, src0, src1, repeat))
KSAN_C_CALL_AND_SYNC(AIV, asc_mrgsort4,
                     (__ubuf__ T * dst, __ubuf__ T* const* src, uint8_t repeat,
                      uint16_t element_length_0, uint16_t element_length_1,
                      uint16_t element_length_2, uint16_t element_length_3,
                      bool if_exhausted_suspension, uint8_t valid_bit),
                     vmrgsort4(dst, src, repeat, element_length_0, element_length_1,
                               element_length_2, element_length_3, if_exhausted_suspension,
                               valid_bit))

__aicore__ inline void asc_get_vms4_sr(uint16_t sorted_num[ASC_C_API_MRGSORT_ELEMENT_LEN]) {
  if ASC_IS_AIV {
    const int64_t counts = get_vms4_sr();
    __builtin_memcpy(sorted_num, &counts, sizeof(counts));
  }
}
