// Element-wise calls on two tensors.
#pragma once

#include "ksan/ascendc/vector_forms.h"
#include "ksan/intrinsics/arithmetic.h"
#include "ksan/intrinsics/convert.h"

namespace ksan {

// These pick among intrinsics that are named after their types.
#define KSAN_BY_SOURCE_TYPE(stem)                                                \
  template <typename T, typename U, typename... Rest>                            \
  __aicore__ inline void stem(__ubuf__ T* dst, __ubuf__ U* src0, Rest... rest) { \
    if constexpr (kIsOneOf<U, float>) {                                          \
      stem##_f322f16(dst, src0, rest...);                                        \
    } else if constexpr (kIsOneOf<U, half>) {                                    \
      stem##_f162s8(dst, src0, rest...);                                         \
    } else {                                                                     \
      stem##_s162s8(dst, src0, rest...);                                         \
    }                                                                            \
  }
KSAN_BY_SOURCE_TYPE(vaddreluconv)
KSAN_BY_SOURCE_TYPE(vsubreluconv)
#undef KSAN_BY_SOURCE_TYPE

template <typename T, typename... Rest>
__aicore__ inline void vmulconv(__ubuf__ T* dst, Rest... rest) {
  if constexpr (kIsOneOf<T, int8_t>) {
    vmulconv_f162s8(dst, rest...);
  } else {
    vmulconv_f162u8(dst, rest...);
  }
}

}  // namespace ksan

namespace AscendC {

#define KSAN_BINARY_MASK_FORM(Name, intrinsic, ...)                                               \
  template <typename T, bool isSetMask = true>                                                    \
  __aicore__ inline void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src0,              \
                              const LocalTensor<T>& src1, ksan::AnyMask mask, uint8_t repeatTime, \
                              const BinaryRepeatParams& repeatParams) {                           \
    KSAN_REQUIRE_TYPE(Name, PrimT<T>, __VA_ARGS__);                                               \
    mask.Apply<isSetMask, PrimT<T>>();                                                            \
    intrinsic(ksan::Ub(dst), ksan::Ub(src0), ksan::Ub(src1), KSAN_BINARY_REPEATS);                \
  }

#define KSAN_BINARY_CALL(Name, intrinsic, ...)                                         \
  KSAN_BINARY_MASK_FORM(Name, intrinsic, __VA_ARGS__)                                  \
  template <typename T>                                                                \
  __aicore__ inline void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src0,   \
                              const LocalTensor<T>& src1, const int32_t& count) {      \
    KSAN_REQUIRE_TYPE(Name, PrimT<T>, __VA_ARGS__);                                    \
    const ksan::CountedMask counted(count);                                            \
    intrinsic(ksan::Ub(dst), ksan::Ub(src0), ksan::Ub(src1), KSAN_DENSE_BINARY(T, T)); \
  }

KSAN_BINARY_CALL(Add, vadd, KSAN_NUMBERS)
KSAN_BINARY_CALL(Sub, vsub, KSAN_NUMBERS)
KSAN_BINARY_CALL(Mul, vmul, KSAN_NUMBERS)
KSAN_BINARY_CALL(Div, vdiv, KSAN_FLOATS)
KSAN_BINARY_CALL(Max, vmax, KSAN_NUMBERS)
KSAN_BINARY_CALL(Min, vmin, KSAN_NUMBERS)
KSAN_BINARY_CALL(AddRelu, vaddrelu, int16_t, KSAN_FLOATS)
KSAN_BINARY_CALL(SubRelu, vsubrelu, int16_t, KSAN_FLOATS)
KSAN_BINARY_CALL(FusedMulAdd, vmadd, KSAN_FLOATS)
KSAN_BINARY_CALL(MulAddRelu, vmaddrelu, KSAN_FLOATS)
KSAN_BINARY_CALL(FusedMulAddRelu, vmaddrelu, KSAN_FLOATS)

// On dav-2201 the count form takes 32-bit integers too, yet it still counts halves of them.
#define KSAN_BITWISE_CALL(Name, intrinsic)                                             \
  KSAN_BINARY_MASK_FORM(Name, intrinsic, KSAN_WORDS)                                   \
  template <typename T>                                                                \
  __aicore__ inline void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src0,   \
                              const LocalTensor<T>& src1, const int32_t& count) {      \
    KSAN_REQUIRE_TYPE(Name, PrimT<T>, KSAN_INTEGERS);                                  \
    using Words = __ubuf__ std::conditional_t<KSAN_ARCH == 3510, PrimT<T>, uint16_t>*; \
    const ksan::CountedMask counted(count);                                            \
    intrinsic(Words(ksan::Ub(dst)), Words(ksan::Ub(src0)), Words(ksan::Ub(src1)),      \
              KSAN_DENSE_BINARY(T, T));                                                \
  }

KSAN_BITWISE_CALL(And, vand)
KSAN_BITWISE_CALL(Or, vor)

#define KSAN_MIXED_BINARY_CALL(Name, intrinsic, Count, ...)                                       \
  template <typename T, typename U, bool isSetMask = true>                                        \
  __aicore__ inline void Name(const LocalTensor<T>& dst, const LocalTensor<U>& src0,              \
                              const LocalTensor<U>& src1, ksan::AnyMask mask, uint8_t repeatTime, \
                              const BinaryRepeatParams& repeatParams) {                           \
    KSAN_REQUIRE_TYPE_PAIR(Name, PrimT<T>, PrimT<U>, __VA_ARGS__);                                \
    mask.Apply<isSetMask, PrimT<T>, PrimT<U>>();                                                  \
    intrinsic(ksan::Ub(dst), ksan::Ub(src0), ksan::Ub(src1), KSAN_BINARY_REPEATS);                \
  }                                                                                               \
  template <typename T, typename U>                                                               \
  __aicore__ inline void Name(const LocalTensor<T>& dst, const LocalTensor<U>& src0,              \
                              const LocalTensor<U>& src1, Count count) {                          \
    KSAN_REQUIRE_TYPE_PAIR(Name, PrimT<T>, PrimT<U>, __VA_ARGS__);                                \
    const ksan::CountedMask counted(count);                                                       \
    intrinsic(ksan::Ub(dst), ksan::Ub(src0), ksan::Ub(src1),                                      \
              KSAN_DENSE_BINARY(PrimT<T>, PrimT<U>));                                             \
  }

#define KSAN_RELU_CAST_PAIRS \
  ksan::TypePair<int8_t, half>, ksan::TypePair<int8_t, int16_t>, ksan::TypePair<half, float>

KSAN_MIXED_BINARY_CALL(MulAddDst, vmla, int32_t, KSAN_ACCUMULATING_PAIRS)
KSAN_MIXED_BINARY_CALL(AddReluCast, ksan::vaddreluconv, uint32_t, KSAN_RELU_CAST_PAIRS)
KSAN_MIXED_BINARY_CALL(SubReluCast, ksan::vsubreluconv, uint32_t, KSAN_RELU_CAST_PAIRS)
KSAN_MIXED_BINARY_CALL(MulCast, ksan::vmulconv, uint32_t, ksan::TypePair<int8_t, half>,
                       ksan::TypePair<uint8_t, half>)
KSAN_MIXED_BINARY_CALL(AddDeqRelu, vadddeqrelu, int32_t, ksan::TypePair<half, int32_t>)

template <bool isSetMask>
__aicore__ inline void AddDeqRelu(const LocalTensor<half>& dst, const LocalTensor<int32_t>& src0,
                                  const LocalTensor<int32_t>& src1, ksan::AnyMask mask,
                                  uint8_t repeatTime, const BinaryRepeatParams& repeatParams) {
  AddDeqRelu<half, int32_t, isSetMask>(dst, src0, src1, mask, repeatTime, repeatParams);
}

#undef KSAN_RELU_CAST_PAIRS
#undef KSAN_MIXED_BINARY_CALL
#undef KSAN_BITWISE_CALL
#undef KSAN_BINARY_CALL
#undef KSAN_BINARY_MASK_FORM

}  // namespace AscendC
