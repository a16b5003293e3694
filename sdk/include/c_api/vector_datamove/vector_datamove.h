// The C API's copies between GM and UB.
#pragma once

#include "ksan/c_api/call.h"

// NOLINTBEGIN(bugprone-macro-parentheses): To and From are qualifiers.
#define KSAN_C_BLOCK_COPY(name, intrinsic, To, From)                                     \
  KSAN_C_CALL(AIV, name,                                                                 \
              (To void* dst, const From void* src, uint16_t n_burst, uint16_t len_burst, \
               uint16_t src_gap, uint16_t dst_gap),                                      \
              intrinsic(dst, src, 0, n_burst, len_burst, src_gap, dst_gap))              \
  KSAN_C_CALL_AND_SYNC(AIV, name, (To void* dst, const From void* src, uint32_t size),   \
                       intrinsic(dst, src, 0, 1, ksan::BlocksOfCopy(size), 0, 0))

#define KSAN_C_BY_SIZE(stem, ...)            \
  sizeof(T) == 1   ? stem##_b8(__VA_ARGS__)  \
  : sizeof(T) == 2 ? stem##_b16(__VA_ARGS__) \
                   : stem##_b32(__VA_ARGS__)

#define KSAN_C_BYTE_COPY(name, stem, To, From)                                                   \
  KSAN_C_CALL(                                                                                   \
      AIV, name,                                                                                 \
      (To T * dst, const From T* src, uint16_t n_burst, uint32_t len_burst,                      \
       uint8_t left_padding_num, uint8_t right_padding_num, uint32_t src_gap, uint32_t dst_gap), \
      KSAN_C_BY_SIZE(stem, dst, src, 0, n_burst, len_burst, left_padding_num, right_padding_num, \
                     src_gap, dst_gap))                                                          \
  KSAN_C_CALL_AND_SYNC(AIV, name, (To T * dst, const From T* src, uint32_t size),                \
                       KSAN_C_BY_SIZE(stem, dst, src, 0, 1, size, 0, 0, 0, 0))
// NOLINTEND(bugprone-macro-parentheses)

KSAN_C_BLOCK_COPY(asc_copy_gm2ub, copy_gm_to_ubuf, __ubuf__, __gm__)
KSAN_C_BLOCK_COPY(asc_copy_ub2gm, copy_ubuf_to_gm, __gm__, __ubuf__)
KSAN_C_BLOCK_COPY(asc_copy_ub2ub, copy_ubuf_to_ubuf, __ubuf__, __ubuf__)
KSAN_C_BYTE_COPY(asc_copy_gm2ub_align, copy_gm_to_ubuf_align, __ubuf__, __gm__)
KSAN_C_BYTE_COPY(asc_copy_ub2gm_align, copy_ubuf_to_gm_align, __gm__, __ubuf__)
#undef KSAN_C_BYTE_COPY
#undef KSAN_C_BY_SIZE
#undef KSAN_C_BLOCK_COPY

KSAN_C_CALL(AIV, asc_set_copy_pad_val, (T pad_value), set_mov_pad_val(ksan::BitsOf(pad_value)))
