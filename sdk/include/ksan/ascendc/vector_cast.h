// Conversions of tensors between element types.
#pragma once

#include "ksan/abi/diagnostics.h"
#include "ksan/ascendc/round_mode.h"
#include "ksan/ascendc/vector_forms.h"
#include "ksan/intrinsics/convert.h"

namespace ksan {

// The conversions that dav-2201 lacks.
template <typename T, typename U>
__aicore__ inline void ConvertAsDav3510(__ubuf__ T* dst, __ubuf__ U* src, AscendC::RoundMode mode,
                                        KSAN_UNARY_STRIDES) {
  using AscendC::int4b_t;
  using AscendC::RoundMode;
  using Pair = TypePair<T, U>;
  if constexpr (kIsOneOf<Pair, TypePair<half, bfloat16_t>, TypePair<bfloat16_t, half>>) {
    if (CheckRange("roundMode", static_cast<int>(mode), static_cast<int>(RoundMode::CAST_RINT),
                   static_cast<int>(RoundMode::CAST_TRUNC))) {
      const auto rounding = static_cast<uint8_t>(static_cast<int>(mode) - 1);
      KSAN_DESCRIBE_UNARY(vcvt, KSAN_LANE_CONVERT, T, U, rounding, 0);
      ksan_elementwise(&call);
    }
  } else if constexpr (kIsOneOf<Pair, TypePair<int16_t, int4b_t>, TypePair<bfloat16_t, int4b_t>,
                                TypePair<int16_t, int8_t>, TypePair<int32_t, int8_t>,
                                TypePair<uint16_t, uint8_t>, TypePair<uint32_t, uint8_t>,
                                TypePair<int32_t, int16_t>>) {
    // These are exact, and a byte fits a signed result as well as an unsigned one.
    using To = std::conditional_t<kIsOneOf<T, uint16_t>, int16_t,
                                  std::conditional_t<kIsOneOf<T, uint32_t>, int32_t, T>>;
    KSAN_DESCRIBE_UNARY(vcvt, KSAN_LANE_CONVERT, To, U, KSAN_ROUND_NEAREST_EVEN, 0);
    ksan_elementwise(&call);
  } else {
    ksan_unsupported("a Cast between these types on dav-3510");
  }
}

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
  if (pair_exists) {
    ksan_invalid_parameter(KSAN_CHIP " lacks this roundMode for a Cast of these types");
  } else if constexpr (KSAN_ARCH == 3510) {
    ConvertAsDav3510(dst, src, mode, KSAN_UNARY_REPEATS);
  } else {
    ksan_invalid_parameter("dav-2201 has no Cast between these types");
  }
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
