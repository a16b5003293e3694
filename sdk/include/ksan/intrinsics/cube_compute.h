// The intrinsics that multiply matrices and carry the result out of L0C.
#pragma once

#include "ksan/abi/cube.h"
#include "ksan/intrinsics/types.h"

// The modes of every chip, since shared headers name them all. A Fixpipe refuses those that
// dav-2201 lacks.
// clang-format off
enum QuantMode_t {
  NoQuant = 0, F322F16 = 1, F322BF16 = 16,
  VREQ8 = 8, REQ8, VDEQF16, DEQF16, VSHIFTS322S16, SHIFTS322S16,
  VREQ4 = 21, REQ4, VQF322B8_PRE, QF322B8_PRE, VQF322S4_PRE, QF322S4_PRE,

  VQF322HIF8_PRE = 2, QF322HIF8_PRE, VQF322HIF8_PRE_HYBRID, QF322HIF8_PRE_HYBRID,
  VQF322F32_PRE = 14, QF322F32_PRE,
  VQF162B8_PRE = 17, QF162B8_PRE, VQF162S4_PRE, QF162S4_PRE,
  VDEQS16 = 27, DEQS16, VQF162S16_PRE, QF162S16_PRE, VQF322F16_PRE, QF322F16_PRE,
  VQF322BF16_PRE, QF322BF16_PRE, VQS322BF16_PRE, QS322BF16_PRE, VQF322FP8_PRE, QF322FP8_PRE
};
// clang-format on

namespace ksan {

template <typename Sum, typename A, typename B>
__aicore__ constexpr KsanType FactorType() {
  static_assert(std::is_same_v<A, B> &&
                    (std::is_same_v<Sum, float>
                         ? kIsOneOf<A, half, bfloat16_t, float>
                         : std::is_same_v<Sum, int32_t> && kIsOneOf<A, int8_t, AscendC::int4b_t>),
                "Mmad sums half, bfloat16_t or float as float, and int8_t or int4b_t as int32_t");
  return TypeOf<A>();
}

// The upper half of `c` is the address of the bias.
__aicore__ inline void Mad(KsanType type, uint64_t c, uint64_t a, uint64_t b, uint16_t m,
                           uint16_t k, uint16_t n, uint8_t unit_flag, bool aligns_k,
                           bool starts_from_bias, bool starts_from_zero, bool is_sparse = false) {
  const KsanMmad mmad = {
      c & 0xffffffff,   a,        b, c >> 32, type, m, k, n, unit_flag, aligns_k, starts_from_bias,
      starts_from_zero, is_sparse};
  ksan_cube_mmad(&mmad);
}

__aicore__ inline void RefuseWeightOffset(bool is_used) {
  if (is_used) {
    ksan_unsupported("mad with a weight offset");
  }
}

}  // namespace ksan

#define KSAN_MAD(name, type)                                                                      \
  template <typename Sum, typename A, typename B>                                                 \
  __aicore__ inline void name(__cc__ Sum* c, __ca__ A* a, __cb__ B* b, uint16_t m, uint16_t k,    \
                              uint16_t n, uint8_t unitFlag, bool kDirectionAlign,                 \
                              bool cmatrixSource, bool cmatrixInitVal) {                          \
    ksan::Mad(type, ksan::Address(c), ksan::Address(a), ksan::Address(b), m, k, n, unitFlag,      \
              kDirectionAlign, cmatrixSource, cmatrixInitVal);                                    \
  }                                                                                               \
  template <typename Sum, typename A, typename B>                                                 \
  __aicore__ inline void name(__cc__ Sum* c, __ca__ A* a, __cb__ B* b, uint64_t bias, uint16_t m, \
                              uint16_t k, uint16_t n, uint8_t unitFlag, bool kDirectionAlign,     \
                              bool cmatrixSource, bool cmatrixInitVal) {                          \
    ksan::Mad(type, ksan::Address(c) | bias << 32, ksan::Address(a), ksan::Address(b), m, k, n,   \
              unitFlag, kDirectionAlign, cmatrixSource, cmatrixInitVal);                          \
  }                                                                                               \
  template <typename Sum, typename A, typename B>                                                 \
  __aicore__ inline void name(__cc__ Sum* c, __ca__ A* a, __cb__ B* b, uint16_t m, uint16_t k,    \
                              uint16_t n, uint8_t /*featOffset*/, uint8_t /*smaskOffset*/,        \
                              uint8_t unitFlag, bool kDirectionAlign, bool isWeightOffset,        \
                              bool cmatrixSource, bool cmatrixInitVal) {                          \
    ksan::RefuseWeightOffset(isWeightOffset);                                                     \
    name(c, a, b, m, k, n, unitFlag, kDirectionAlign, cmatrixSource, cmatrixInitVal);             \
  }                                                                                               \
  template <typename Sum, typename A, typename B>                                                 \
  __aicore__ inline void name(__cc__ Sum* c, __ca__ A* a, __cb__ B* b, uint64_t config) {         \
    name(c, a, b, config & 0xfff, config >> 12 & 0xfff, config >> 24 & 0xfff, config >> 55 & 3,   \
         (config >> 58 & 1) != 0, (config >> 62 & 1) != 0, config >> 63 != 0);                    \
  }
KSAN_MAD(mad, (ksan::FactorType<Sum, A, B>()))
KSAN_MAD(mad_s4, KSAN_I4)
#undef KSAN_MAD

__aicore__ inline void mad_sp(__cc__ int32_t* c, __ca__ int8_t* a, __cb__ int8_t* b, uint16_t m,
                              uint16_t k, uint16_t n, uint8_t unitFlag, bool cmatrixSource,
                              bool cmatrixInitVal) {
  ksan::Mad(KSAN_I8, ksan::Address(c), ksan::Address(a), ksan::Address(b), m, k, n, unitFlag, false,
            cmatrixSource, cmatrixInitVal, true);
}

// NOLINTBEGIN(bugprone-macro-parentheses): To is a qualifier.
#define KSAN_FIXPIPE(name, To, space, bits)                                                    \
  template <typename T, typename Sum>                                                          \
  __aicore__ inline void name(To T* dst, __cc__ Sum* src, uint8_t /*sid*/, uint16_t nSize,     \
                              uint16_t mSize, uint32_t dstStride, uint16_t srcStride,          \
                              uint8_t unitFlag, uint8_t quantPre, uint8_t reluPre,             \
                              bool channelSplit, bool nz2ndEn) {                               \
    const KsanFixpipe copy = {ksan::Address(dst),                                              \
                              ksan::Address(src),                                              \
                              space,                                                           \
                              ksan::TypeOf<Sum>(),                                             \
                              bits,                                                            \
                              nSize,                                                           \
                              mSize,                                                           \
                              dstStride,                                                       \
                              srcStride,                                                       \
                              unitFlag,                                                        \
                              quantPre,                                                        \
                              reluPre,                                                         \
                              channelSplit,                                                    \
                              nz2ndEn};                                                        \
    ksan_cube_fixpipe(&copy);                                                                  \
  }                                                                                            \
  template <typename T, typename Sum>                                                          \
  __aicore__ inline void name(To T* dst, __cc__ Sum* src, uint64_t xm, uint64_t xt) {          \
    name(dst, src, 0, xm >> 4 & 0xfff, xm >> 16 & 0xffff, xm >> 32, xt & 0xffff, xt >> 32 & 3, \
         xt >> 34 & 31, xt >> 39 & 7, (xt >> 42 & 1) != 0, (xt >> 43 & 1) != 0);               \
  }
// NOLINTEND(bugprone-macro-parentheses)
KSAN_FIXPIPE(copy_matrix_cc_to_gm, __gm__, KSAN_GM, ksan::kBitsOf<T>)
KSAN_FIXPIPE(copy_matrix_cc_to_gm_b4, __gm__, KSAN_GM, 4)
KSAN_FIXPIPE(copy_matrix_cc_to_cbuf, __cbuf__, KSAN_L1, ksan::kBitsOf<T>)
KSAN_FIXPIPE(copy_matrix_cc_to_cbuf_b4, __cbuf__, KSAN_L1, 4)
#undef KSAN_FIXPIPE

__aicore__ inline void set_nd_para(uint64_t config) {
  ksan_cube_set_register(KSAN_FIXPIPE_MATRICES, config);
}
__aicore__ inline void set_quant_pre(uint64_t scale) {
  ksan_cube_set_register(KSAN_FIXPIPE_SCALE, scale);
}
__aicore__ inline void set_fpc(uint64_t config) {
  ksan_cube_set_register(KSAN_FIXPIPE_CONFIG, config);
}
__aicore__ inline int64_t get_fpc() {
  return static_cast<int64_t>(ksan_cube_register(KSAN_FIXPIPE_CONFIG));
}
__aicore__ inline void set_lrelu_alpha(float slope) {
  ksan_cube_set_register(KSAN_FIXPIPE_SLOPE, __builtin_bit_cast(uint32_t, slope));
}
