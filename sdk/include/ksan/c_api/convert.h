// The C API's conversions between element types.
#pragma once

#include "ksan/c_api/vector_forms.h"

#define KSAN_C_ROUNDINGS(name, stem) \
  KSAN_C_UNARY(name##_rn, stem##r)   \
  KSAN_C_UNARY(name##_rna, stem##a)  \
  KSAN_C_UNARY(name##_rd, stem##f)   \
  KSAN_C_UNARY(name##_ru, stem##c)   \
  KSAN_C_UNARY(name##_rz, stem##z)

KSAN_C_ROUNDINGS(asc_bfloat162int32, vconv_bf162s32)
KSAN_C_ROUNDINGS(asc_float2bfloat16, vconv_f322bf16)
KSAN_C_ROUNDINGS(asc_float2float, vconv_f322f32)
KSAN_C_ROUNDINGS(asc_float2half, vconv_f322f16)
KSAN_C_ROUNDINGS(asc_float2int16, vconv_f322s16)
KSAN_C_ROUNDINGS(asc_float2int32, vconv_f322s32)
KSAN_C_ROUNDINGS(asc_float2int64, vconv_f322s64)
KSAN_C_ROUNDINGS(asc_half2int4, vconv_f162s4)
KSAN_C_ROUNDINGS(asc_half2int8, vconv_f162s8)
KSAN_C_ROUNDINGS(asc_half2uint8, vconv_f162u8)
KSAN_C_ROUNDINGS(asc_half2int16, vconv_f162s16)
KSAN_C_ROUNDINGS(asc_half2int32, vconv_f162s32)
KSAN_C_ROUNDINGS(asc_int162half, vconv_s162f16)
KSAN_C_ROUNDINGS(asc_int322float, vconv_s322f32)
KSAN_C_ROUNDINGS(asc_int642float, vconv_s642f32)
#undef KSAN_C_ROUNDINGS

KSAN_C_UNARY(asc_bfloat162float, vconv_bf162f32)
KSAN_C_UNARY(asc_float2half, vconv_f322f16)
KSAN_C_UNARY(asc_float2half_ro, vconv_f322f16o)
KSAN_C_UNARY(asc_half2float, vconv_f162f32)
KSAN_C_UNARY(asc_half2int4, vconv_f162s4)
KSAN_C_UNARY(asc_half2int8, vconv_f162s8)
KSAN_C_UNARY(asc_half2uint8, vconv_f162u8)
KSAN_C_UNARY(asc_int42half, vconv_s42f16)
KSAN_C_UNARY(asc_int82half, vconv_s82f16)
KSAN_C_UNARY(asc_uint82half, vconv_u82f16)
KSAN_C_UNARY(asc_int162half, vconv_s162f16)
KSAN_C_UNARY(asc_int162float, vconv_s162f32)
KSAN_C_UNARY(asc_int322float, vconv_s322f32)
KSAN_C_UNARY(asc_int322int16, vconv_s322s16)
KSAN_C_UNARY(asc_int322int64, vconv_s322s64)
KSAN_C_UNARY(asc_int642int32, vconv_s642s32)
KSAN_C_UNARY(asc_deq_int322half, vconv_deq)

// Bytes fill half of each block.
KSAN_C_UNARY_IN(int16_t, asc_deq_int162b8_l, vconv_deqs162b8l)
KSAN_C_UNARY_IN(int16_t, asc_deq_int162b8_h, vconv_deqs162b8h)
KSAN_C_UNARY_IN(int16_t, asc_vdeq_int162b8_l, vconv_vdeqs162b8l)
KSAN_C_UNARY_IN(int16_t, asc_vdeq_int162b8_h, vconv_vdeqs162b8h)

constexpr uint8_t ASC_VDEQ_SIZE = 16;

KSAN_C_CALL(AIV, asc_set_deq_scale, (half scale), set_deqscale(scale))
KSAN_C_CALL(AIV, asc_set_deq_scale, (float scale, int16_t offset, bool sign_mode),
            set_deqscale(ksan::PackScale(scale, offset, sign_mode)))

__aicore__ inline void asc_set_deq_scale(__ubuf__ uint64_t* tmp, const float* scale_arr,
                                         const int16_t* offset_arr, const bool* sign_mode_arr) {
  if ASC_IS_AIV {
    for (int i = 0; i < ASC_VDEQ_SIZE; ++i) {
      tmp[i] = ksan::PackScale(scale_arr[i], offset_arr[i], sign_mode_arr[i]);
    }
    ksan::SetScaleTable("tmp must start at a multiple of 32 bytes", ksan::Address(tmp));
  }
}
