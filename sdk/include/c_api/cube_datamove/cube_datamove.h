// The C API's copies to, within and from a cube core.
#pragma once

#include "c_api/utils_intf.h"
#include "ksan/c_api/call.h"

// NOLINTBEGIN(bugprone-macro-parentheses): To and From are qualifiers.

#define KSAN_C_BURSTS uint16_t n_burst, uint16_t len_burst, uint16_t src_gap, uint16_t dst_gap

#define KSAN_C_FRACTALS(To, From)                                                                  \
  To ksan::Element<T>*dst, From T *src, uint16_t start_index, uint8_t repeat, uint16_t src_stride, \
      uint16_t dst_gap
#define KSAN_C_FROM_GM(name, intrinsic, To)                      \
  KSAN_C_CALL_AND_SYNC(AIC, name, (KSAN_C_FRACTALS(To, __gm__)), \
                       intrinsic(dst, src, start_index, repeat, src_stride, dst_gap, 0, inc))

#define KSAN_C_FROM_L1(name, suffix, To)                                                        \
  KSAN_C_CALL_AND_SYNC(                                                                         \
      AIC, name, (KSAN_C_FRACTALS(To, __cbuf__)),                                               \
      load_cbuf_to_##suffix(dst, src, start_index, repeat, src_stride, dst_gap, 0, false, inc)) \
  KSAN_C_CALL_AND_SYNC(                                                                         \
      AIC, name##_trans,                                                                        \
      (KSAN_C_FRACTALS(To, __cbuf__), bool enable_addr_decrement, uint16_t dst_frac_gap),       \
      load_cbuf_to_##suffix##_transpose(dst, src, start_index, repeat, src_stride, dst_gap,     \
                                        enable_addr_decrement, dst_frac_gap))

#define KSAN_C_WINDOWS                                                                  \
  uint16_t k_extension, uint16_t m_extension, uint16_t k_start_pt, uint16_t m_start_pt, \
      uint8_t stride_w, uint8_t stride_h, uint8_t filter_w, uint8_t filter_h,           \
      uint8_t dilation_filter_w, uint8_t dilation_filter_h, bool filter_size_w,         \
      bool filter_size_h, bool transpose, bool f_matrix_ctrl, uint16_t channel_size
#define KSAN_C_LOAD_WINDOWS(intrinsic)                                                      \
  intrinsic(dst, src, k_extension, m_extension, k_start_pt, m_start_pt, stride_w, stride_h, \
            filter_w, filter_h, dilation_filter_w, dilation_filter_h, filter_size_w,        \
            filter_size_h, transpose, f_matrix_ctrl, channel_size)

#define KSAN_C_FILL(name, intrinsic, To)                                                      \
  KSAN_C_CALL_AND_SYNC(AIC, name, (To T * dst, U value, const asc_fill_value_config& config), \
                       intrinsic(dst, config.config, value))

#define KSAN_C_RESULTS                                                                  \
  uint16_t n_size, uint16_t m_size, uint32_t dst_stride, uint16_t src_stride,           \
      uint8_t unit_flag_mode, uint64_t quant_pre, uint8_t relu_pre, bool channel_split, \
      bool nz2nd_en
#define KSAN_C_FIXPIPE(intrinsic)                                                \
  intrinsic(dst, src, 0, n_size, m_size, dst_stride, src_stride, unit_flag_mode, \
            static_cast<QuantMode_t>(quant_pre), relu_pre, channel_split, nz2nd_en)

#define KSAN_C_ND_TO_NZ(suffix)                                                             \
  copy_gm_to_cbuf_multi_nd2nz_##suffix(dst, src, 0, nd_num, n_value, d_value,               \
                                       src_nd_matrix_stride, src_d_value, dst_nz_c0_stride, \
                                       dst_nz_n_stride, dst_nz_matrix_stride)

// NOLINTEND(bugprone-macro-parentheses)

namespace ksan {

// Pointers to elements load fractals, and pointers to void copy bursts.
template <typename T>
using Element = std::enable_if_t<!std::is_void_v<T>, T>;

}  // namespace ksan

KSAN_C_CALL(AIC, asc_copy_gm2l1, (__cbuf__ void* dst, __gm__ void* src, KSAN_C_BURSTS),
            copy_gm_to_cbuf(dst, src, 0, n_burst, len_burst, src_gap, dst_gap, PAD_NONE))
KSAN_C_CALL_AND_SYNC(AIC, asc_copy_gm2l1, (__cbuf__ void* dst, __gm__ void* src, uint32_t size),
                     copy_gm_to_cbuf(dst, src, 0, 1, ksan::BlocksOfCopy(size), 0, 0, PAD_NONE))
KSAN_C_FROM_GM(asc_copy_gm2l1, load_gm_to_cbuf, __cbuf__)
KSAN_C_FROM_GM(asc_copy_gm2l0a, load_gm_to_ca, __ca__)
KSAN_C_FROM_GM(asc_copy_gm2l0b, load_gm_to_cb, __cb__)
KSAN_C_CALL_AND_SYNC(AIC, asc_copy_gm2l1_nd2nz,
                     (__cbuf__ T * dst, const __gm__ T* src, uint16_t nd_num, uint16_t n_value,
                      uint16_t d_value, uint16_t src_nd_matrix_stride, uint16_t src_d_value,
                      uint16_t dst_nz_c0_stride, uint16_t dst_nz_n_stride,
                      uint16_t dst_nz_matrix_stride),
                     sizeof(T) == 1   ? KSAN_C_ND_TO_NZ(b8)
                     : sizeof(T) == 2 ? KSAN_C_ND_TO_NZ(b16)
                                      : KSAN_C_ND_TO_NZ(b32s))

KSAN_C_FROM_L1(asc_copy_l12l0a, ca, __ca__)
KSAN_C_FROM_L1(asc_copy_l12l0b, cb, __cb__)
KSAN_C_CALL_AND_SYNC(AIC, asc_copy_l12l0a, (__ca__ T * dst, __cbuf__ T* src, KSAN_C_WINDOWS),
                     ksan::kBitsOf<T> == 4 ? KSAN_C_LOAD_WINDOWS(img2colv2_cbuf_to_ca_s4)
                                           : KSAN_C_LOAD_WINDOWS(img2colv2_cbuf_to_ca))
KSAN_C_CALL_AND_SYNC(AIC, asc_copy_l12l0b, (__cb__ T * dst, __cbuf__ T* src, KSAN_C_WINDOWS),
                     KSAN_C_LOAD_WINDOWS(img2colv2_cbuf_to_cb))
KSAN_C_CALL_AND_SYNC(AIC, asc_copy_l12l0b_sparse,
                     (__cb__ int8_t* dst, __cbuf__ int8_t* src, __cbuf__ int8_t* index,
                      uint16_t start_index, uint8_t repeat),
                     load_cbuf_to_cb_sp(dst, src + (ksan::Address(index) << 32), start_index,
                                        repeat))
KSAN_C_CALL_AND_SYNC(AIC, asc_copy_l12l0c, (__cc__ T * dst, __cbuf__ U* src, KSAN_C_BURSTS),
                     copy_matrix_cbuf_to_cc(dst, src, n_burst, len_burst, src_gap, dst_gap))
KSAN_C_CALL_AND_SYNC(AIC, asc_copy_l12gm, (__gm__ void* dst, __cbuf__ void* src, KSAN_C_BURSTS),
                     copy_cbuf_to_gm(dst, src, 0, n_burst, len_burst, src_gap, dst_gap))

KSAN_C_CALL(AIC, asc_copy_l12bt,
            (uint64_t dst, __cbuf__ void* src, uint16_t conv_control, KSAN_C_BURSTS),
            copy_cbuf_to_bt(dst, src, conv_control, n_burst, len_burst, src_gap, dst_gap))
KSAN_C_CALL_AND_SYNC(AIC, asc_copy_l12bt, (uint64_t dst, __cbuf__ void* src, uint32_t size),
                     copy_cbuf_to_bt(dst, src, 0, 1, (size + 63) / 64, 0, 0))
KSAN_C_CALL(AIC, asc_copy_l12fb, (__fbuf__ void* dst, __cbuf__ void* src, KSAN_C_BURSTS),
            copy_cbuf_to_fbuf(dst, src, n_burst, len_burst, src_gap, dst_gap))
KSAN_C_CALL_AND_SYNC(AIC, asc_copy_l12fb, (__fbuf__ void* dst, __cbuf__ void* src, uint32_t size),
                     copy_cbuf_to_fbuf(dst, src, 1, (size + 127) / 128, 0, 0))

KSAN_C_CALL_AND_SYNC(AIC, asc_copy_l0c2gm, (__gm__ T * dst, __cc__ U* src, KSAN_C_RESULTS),
                     KSAN_C_FIXPIPE(copy_matrix_cc_to_gm))
KSAN_C_CALL_AND_SYNC(
    AIC, asc_copy_l0c2l1, (__cbuf__ T * dst, __cc__ U* src, KSAN_C_RESULTS),
    if constexpr (std::is_void_v<T>) {
      KSAN_C_FIXPIPE(copy_matrix_cc_to_cbuf_b4);
    } else KSAN_C_FIXPIPE(copy_matrix_cc_to_cbuf))

KSAN_C_FILL(asc_fill_l1, create_cbuf_matrix, __cbuf__)
KSAN_C_FILL(asc_fill_l0a, create_ca_matrix, __ca__)
KSAN_C_FILL(asc_fill_l0b, create_cb_matrix, __cb__)

KSAN_C_CALL(AIC, asc_set_l0c2gm_lrelu_alpha, (float config), set_lrelu_alpha(config))
KSAN_C_CALL(AIC, asc_set_l0c_copy_prequant, (uint64_t config), set_quant_pre(config))
KSAN_C_CALL(AIC, asc_set_l0c_copy_params,
            (uint16_t nd_num, uint16_t src_nd_stride, uint16_t dst_nd_stride),
            set_nd_para(nd_num | uint64_t{src_nd_stride} << 16 | uint64_t{dst_nd_stride} << 32))
KSAN_C_CALL(AIC, asc_set_l13d_fmatrix, (const asc_l13d_fmatrix_config& config),
            set_fmatrix(config.config))
KSAN_C_CALL(AIC, asc_set_l13d_fmatrix_b, (const asc_l13d_fmatrix_config& config),
            set_fmatrix_b(config.config))
KSAN_C_CALL(AIC, asc_set_l13d_rpt, (const asc_load3d_v2_config& config), set_l3d_rpt(config.config))
KSAN_C_CALL(AIC, asc_set_l13d_size, (uint64_t value), set_l1_3d_size(value))
// A uint64_t holds one byte, for both halves of the register.
KSAN_C_CALL(AIC, asc_set_l13d_padding, (uint64_t config), set_padding((config & 0xff) * 0x101))
KSAN_C_CALL(AIC, asc_set_l13d_padding, (T config, std::enable_if_t<sizeof(T) == 2>* = nullptr),
            set_padding(ksan::BitsOf(config)))

#define KSAN_C_REFUSED(name)         \
  KSAN_REFUSED_INTRINSIC(void, name) \
  KSAN_REFUSED_INTRINSIC(void, name##_sync)

KSAN_C_REFUSED(asc_copy_gm2l1_pad1)
KSAN_C_REFUSED(asc_copy_gm2l1_pad2)
KSAN_C_REFUSED(asc_copy_gm2l1_pad3)
KSAN_C_REFUSED(asc_copy_gm2l1_pad4)
KSAN_C_REFUSED(asc_copy_gm2l1_pad5)
KSAN_C_REFUSED(asc_copy_gm2l1_pad6)
KSAN_C_REFUSED(asc_copy_gm2l1_pad7)
KSAN_C_REFUSED(asc_copy_gm2l1_pad8)
KSAN_C_REFUSED(asc_load_image_to_cbuf)
