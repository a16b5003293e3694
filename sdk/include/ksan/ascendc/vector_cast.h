// Conversions of tensors between element types.
#pragma once

#include "ksan/abi/diagnostics.h"
#include "ksan/ascendc/round_mode.h"
#include "ksan/ascendc/vector_forms.h"
#include "ksan/intrinsics/convert.h"

namespace ksan {

template <typename T, typename U>
__aicore__ inline void Convert(__ubuf__ T* dst, __ubuf__ U* src, AscendC::RoundMode mode,
                               uint8_t repeatTime, const AscendC::UnaryRepeatParams& repeatParams) {
  if constexpr (kIsOneOf<TypePair<T, U>, TypePair<half, int32_t>>) {
    return vconv_deq(dst, src, KSAN_UNARY_REPEATS);
  }
  bool pair_exists = false;
#define KSAN_TRY_CONVERSION(intrinsic, To, From, Mode, rounding) \
  if constexpr (__is_same(T, To) && __is_same(U, From)) {        \
    pair_exists = true;                                          \
    if (mode == AscendC::RoundMode::Mode) {                      \
      return intrinsic(dst, src, KSAN_UNARY_REPEATS);            \
    }                                                            \
  }
  KSAN_CONVERSIONS(KSAN_TRY_CONVERSION)
#undef KSAN_TRY_CONVERSION
  // Not a compile error, since kernels choose among their casts with plain `if`.
  ksan_invalid_parameter(pair_exists ? "dav-2201 lacks this roundMode for a Cast of these types"
                                     : "dav-2201 has no Cast between these types");
}

template <bool isVecDeq, bool halfBlock, typename T, typename U>
__aicore__ inline void Dequantize(__ubuf__ T* dst, __ubuf__ U* src, uint8_t repeatTime,
                                  const AscendC::UnaryRepeatParams& repeatParams) {
  KSAN_REQUIRE_TYPE_PAIR(CastDequant, T, U, TypePair<half, int32_t>, TypePair<int8_t, int16_t>,
                         TypePair<uint8_t, int16_t>);
  if constexpr (kIsOneOf<U, int32_t>) {
    vconv_deq(dst, src, KSAN_UNARY_REPEATS);
  } else if constexpr (isVecDeq && halfBlock) {
    vconv_vdeqs162b8h(dst, src, KSAN_UNARY_REPEATS);
  } else if constexpr (isVecDeq) {
    vconv_vdeqs162b8l(dst, src, KSAN_UNARY_REPEATS);
  } else if constexpr (halfBlock) {
    vconv_deqs162b8h(dst, src, KSAN_UNARY_REPEATS);
  } else {
    vconv_deqs162b8l(dst, src, KSAN_UNARY_REPEATS);
  }
}

}  // namespace ksan

namespace AscendC {

template <typename T, typename U, bool isSetMask = true>
__aicore__ inline void Cast(const LocalTensor<T>& dst, const LocalTensor<U>& src,
                            const RoundMode& roundMode, ksan::AnyMask mask, uint8_t repeatTime,
                            const UnaryRepeatParams& repeatParams) {
  mask.Apply<isSetMask, PrimT<T>, PrimT<U>>();
  ksan::Convert(ksan::Ub(dst), ksan::Ub(src), roundMode, repeatTime, repeatParams);
}

template <typename T, typename U>
__aicore__ inline void Cast(const LocalTensor<T>& dst, const LocalTensor<U>& src,
                            const RoundMode& roundMode, uint32_t count) {
  using To = PrimT<T>;
  using From = PrimT<U>;
  const ksan::CountedMask counted(count);
  ksan::Convert(ksan::Ub(dst), ksan::Ub(src), roundMode, 1,
                {1, 1, ksan::kDenseStride<To, From>, ksan::kDenseStride<From, To>});
}

// Bytes fill half of each block, so they take up as much room as their sources.
#define KSAN_DEQUANT_CALL(Name)                                                                    \
  template <typename T, typename U, bool isSetMask = true, bool isVecDeq = true,                   \
            bool halfBlock = true>                                                                 \
  __aicore__ inline void Name(const LocalTensor<T>& dst, const LocalTensor<U>& src,                \
                              ksan::AnyMask mask, uint8_t repeatTime,                              \
                              const UnaryRepeatParams& repeatParams) {                             \
    mask.Apply<isSetMask, PrimT<U>>();                                                             \
    ksan::Dequantize<isVecDeq, halfBlock>(ksan::Ub(dst), ksan::Ub(src), repeatTime, repeatParams); \
  }                                                                                                \
  template <typename T, typename U, bool isVecDeq = true, bool halfBlock = true>                   \
  __aicore__ inline void Name(const LocalTensor<T>& dst, const LocalTensor<U>& src,                \
                              uint32_t count) {                                                    \
    const ksan::CountedMask counted(count);                                                        \
    ksan::Dequantize<isVecDeq, halfBlock>(ksan::Ub(dst), ksan::Ub(src), 1,                         \
                                          {1, 1, ksan::kDenseStride<half, PrimT<U>>, 8});          \
  }

KSAN_DEQUANT_CALL(CastDequant)
KSAN_DEQUANT_CALL(CastDeq)
#undef KSAN_DEQUANT_CALL

constexpr uint8_t VDEQ_TENSOR_SIZE = 16;

struct VdeqInfo {
  VdeqInfo() = default;
  __aicore__ VdeqInfo(const float scales[], const int16_t offsets[], const bool signModes[]) {
    for (int i = 0; i < VDEQ_TENSOR_SIZE; ++i) {
      vdeqScale[i] = scales[i];
      vdeqOffset[i] = offsets[i];
      vdeqSignMode[i] = signModes[i];
    }
  }

  float vdeqScale[VDEQ_TENSOR_SIZE] = {};
  int16_t vdeqOffset[VDEQ_TENSOR_SIZE] = {};
  bool vdeqSignMode[VDEQ_TENSOR_SIZE] = {};
};

__aicore__ inline void SetDeqScale(half scale) { set_deqscale(scale); }

__aicore__ inline void SetDeqScale(float scale, int16_t offset, bool signMode) {
  set_deqscale(ksan::PackScale(scale, offset, signMode));
}

template <typename T>
__aicore__ inline void SetDeqScale(const LocalTensor<T>& vdeq, const VdeqInfo& vdeqInfo) {
  KSAN_REQUIRE_TYPE(SetDeqScale, PrimT<T>, uint64_t);
  for (int i = 0; i < VDEQ_TENSOR_SIZE; ++i) {
    vdeq.SetValue(i, ksan::PackScale(vdeqInfo.vdeqScale[i], vdeqInfo.vdeqOffset[i],
                                     vdeqInfo.vdeqSignMode[i]));
  }
  ksan::SetScaleTable("vdeq must start at a multiple of 32 bytes", vdeq.GetPhyAddr());
}

}  // namespace AscendC
