// The C API's matrix products, and their modes.
#pragma once

#include "ksan/c_api/call.h"

#define KSAN_C_FACTORS                                                              \
  __cc__ T *c_matrix, __ca__ U *a_matrix, __cb__ U *b_matrix, uint16_t left_height, \
      uint16_t n_dim, uint16_t right_width
#define KSAN_C_MMAD(name, intrinsic)                                                            \
  KSAN_C_CALL_AND_SYNC(                                                                         \
      AIC, name,                                                                                \
      (KSAN_C_FACTORS, uint8_t unit_flag, bool k_direction_align, bool c_matrix_source,         \
       bool c_matrix_init_val),                                                                 \
      intrinsic(c_matrix, a_matrix, b_matrix, left_height, n_dim, right_width, unit_flag,       \
                k_direction_align, c_matrix_source, c_matrix_init_val))                         \
  KSAN_C_CALL_AND_SYNC(AIC, name,                                                               \
                       (KSAN_C_FACTORS, uint8_t feat_offset, uint8_t smask_offset,              \
                        uint8_t unit_flag, bool k_direction_align, bool is_weight_offset,       \
                        bool c_matrix_source, bool c_matrix_init_val),                          \
                       intrinsic(c_matrix, a_matrix, b_matrix, left_height, n_dim, right_width, \
                                 feat_offset, smask_offset, unit_flag, k_direction_align,       \
                                 is_weight_offset, c_matrix_source, c_matrix_init_val))

KSAN_C_MMAD(asc_mmad, mad)
KSAN_C_MMAD(asc_mmad_s4, mad_s4)
KSAN_C_CALL_AND_SYNC(AIC, asc_mmad_sparse,
                     (KSAN_C_FACTORS, uint8_t unit_flag, bool c_matrix_source,
                      bool c_matrix_init_val),
                     mad_sp(c_matrix, a_matrix, b_matrix, left_height, n_dim, right_width,
                            unit_flag, c_matrix_source, c_matrix_init_val))
#undef KSAN_C_MMAD
#undef KSAN_C_FACTORS

__aicore__ inline void asc_enable_hf32() { set_ctrl(sbitset1(get_ctrl(), 46)); }
__aicore__ inline void asc_set_fp32_mode() { set_ctrl(sbitset0(get_ctrl(), 46)); }
__aicore__ inline void asc_enable_hf32_trans(uint32_t mode) {
  set_ctrl(mode != 0 ? sbitset1(get_ctrl(), 47) : sbitset0(get_ctrl(), 47));
}
__aicore__ inline void asc_set_mmad_direction_m() { set_ctrl(sbitset0(get_ctrl(), 51)); }
__aicore__ inline void asc_set_mmad_direction_n() { set_ctrl(sbitset1(get_ctrl(), 51)); }

KSAN_C_CALL(AIC, asc_set_l0c2gm_config,
            (uint64_t relu_pre, uint64_t quant_pre, bool enable_unit_flag),
            set_fpc((relu_pre & 0xff) | (quant_pre & 0xff) << 8 | uint64_t{enable_unit_flag} << 63))

#define KSAN_C_FIXPIPE_FIELD(name, first_bit)                                                  \
  __aicore__ inline uint64_t name() {                                                          \
    return g_coreType == AscendC::AIC ? static_cast<uint64_t>(get_fpc()) >> (first_bit) & 0xff \
                                      : 0;                                                     \
  }
KSAN_C_FIXPIPE_FIELD(asc_get_l0c2gm_relu, 0)
KSAN_C_FIXPIPE_FIELD(asc_get_l0c2gm_prequant, 8)
KSAN_C_FIXPIPE_FIELD(asc_get_l0c2gm_unitflag, 63)
#undef KSAN_C_FIXPIPE_FIELD
