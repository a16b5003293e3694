// Calls whose scalar may come first or second, and may be the first element of a tensor.
#pragma once

#include "ksan/abi/dav3510.h"
#include "ksan/ascendc/vector_binary.h"
#include "ksan/ascendc/vector_compare.h"
#include "ksan/ascendc/vector_select.h"

namespace AscendC {

struct BinaryDefaultType {};

struct BinaryConfig {
  int8_t scalarTensorIndex = 1;  // Which of two tensors stands for the scalar.
};
inline constexpr BinaryConfig DEFAULT_BINARY_CONFIG = {};

}  // namespace AscendC

namespace ksan {

template <typename T>
inline constexpr bool kIsLocalTensor = false;
template <typename T>
inline constexpr bool kIsLocalTensor<AscendC::LocalTensor<T>> = true;

// Leaves a tensor and then a number to the calls that every chip has.
template <typename First, typename Second>
using IfFlexible = std::enable_if_t<kIsLocalTensor<Second>, First>;

// The two sources as tensors. The scalar becomes a block that every lane reads.
template <typename T>
struct TwoTensors {
  template <typename First, typename Second>
  __aicore__ TwoTensors(const First& first, const Second& second,
                        const AscendC::BinaryConfig& config,
                        const AscendC::UnaryRepeatParams& given) {
    static_assert(kIsLocalTensor<First> || kIsLocalTensor<Second>, "one source must be a tensor");
    if (given.dstBlkStride > UINT8_MAX || given.srcBlkStride > UINT8_MAX) {
      ksan_unsupported("a block stride above 255 beside a scalar in a tensor");
    }
    const bool scalar_leads =
        !kIsLocalTensor<First> || (kIsLocalTensor<Second> && config.scalarTensorIndex == 0);
    src0 = Source(first, scalar_leads);
    src1 = Source(second, !scalar_leads);
    strides = {static_cast<uint8_t>(given.dstBlkStride), 0, 0, given.dstRepStride, 0, 0};
    (scalar_leads ? strides.src1BlkStride : strides.src0BlkStride) = given.srcBlkStride;
    (scalar_leads ? strides.src1RepStride : strides.src0RepStride) = given.srcRepStride;
  }

  template <typename Operand>
  __aicore__ static __ubuf__ T* Source(const Operand& operand, bool is_scalar) {
    if constexpr (!kIsLocalTensor<Operand>) {
      ksan_fill_block(KSAN_RESERVED_UB + 32, sizeof(T), BitsOf(static_cast<T>(operand)), 0);
    } else if (is_scalar) {
      ksan_fill_block(KSAN_RESERVED_UB + 32, sizeof(T), Address(Ub(operand)), 1);
    } else {
      return Ub(operand);
    }
    return reinterpret_cast<__ubuf__ T*>(KSAN_RESERVED_UB + 32);
  }

  __ubuf__ T* src0;
  __ubuf__ T* src1;
  AscendC::BinaryRepeatParams strides;
};

}  // namespace ksan

namespace AscendC {

// NOLINTBEGIN(bugprone-macro-parentheses): `First` is a type.
#define KSAN_FLEXIBLE_CALL(Name, intrinsic, First)                                      \
  template <typename T = BinaryDefaultType, bool isSetMask = true,                      \
            const BinaryConfig& config = DEFAULT_BINARY_CONFIG, typename U, typename S, \
            typename V, typename = First>                                               \
  __aicore__ inline void Name(const LocalTensor<U>& dst, const S& src0, const V& src1,  \
                              ksan::AnyMask mask, uint8_t repeatTime,                   \
                              const UnaryRepeatParams& unaryParams) {                   \
    const ksan::TwoTensors<PrimT<U>> both(src0, src1, config, unaryParams);             \
    const BinaryRepeatParams& repeatParams = both.strides;                              \
    mask.Apply<isSetMask, PrimT<U>>();                                                  \
    intrinsic(ksan::Ub(dst), both.src0, both.src1, KSAN_BINARY_REPEATS);                \
  }                                                                                     \
  template <typename T = BinaryDefaultType, bool isSetMask = true,                      \
            const BinaryConfig& config = DEFAULT_BINARY_CONFIG, typename U, typename S, \
            typename V, typename = First>                                               \
  __aicore__ inline void Name(const LocalTensor<U>& dst, const S& src0, const V& src1,  \
                              const int32_t& count) {                                   \
    const ksan::CountedMask counted(count);                                             \
    Name<T, false, config>(dst, src0, src1, MASK_PLACEHOLDER, 1, {});                   \
  }
// NOLINTEND(bugprone-macro-parentheses)
#define KSAN_IF_FLEXIBLE ksan::IfFlexible<S, V>

KSAN_FLEXIBLE_CALL(Adds, vadd, KSAN_IF_FLEXIBLE)
KSAN_FLEXIBLE_CALL(Muls, vmul, KSAN_IF_FLEXIBLE)
KSAN_FLEXIBLE_CALL(Maxs, vmax, KSAN_IF_FLEXIBLE)
KSAN_FLEXIBLE_CALL(Mins, vmin, KSAN_IF_FLEXIBLE)
KSAN_FLEXIBLE_CALL(Subs, vsub, S)
KSAN_FLEXIBLE_CALL(Divs, vdiv, S)
KSAN_FLEXIBLE_CALL(Ands, vand, S)
KSAN_FLEXIBLE_CALL(Ors, vor, S)
#undef KSAN_IF_FLEXIBLE
#undef KSAN_FLEXIBLE_CALL

template <typename T0 = BinaryDefaultType, typename T1 = BinaryDefaultType, bool isSetMask = true,
          const BinaryConfig& config = DEFAULT_BINARY_CONFIG, typename S, typename V>
__aicore__ inline void Compares(const LocalTensor<uint8_t>& dst, const S& src0,
                                const LocalTensor<V>& src1, CMPMODE cmpMode, ksan::AnyMask mask,
                                uint8_t repeatTime, const UnaryRepeatParams& unaryParams) {
  const ksan::TwoTensors<PrimT<V>> both(src0, src1, config, unaryParams);
  const BinaryRepeatParams& repeatParams = both.strides;
  mask.Apply<isSetMask, PrimT<V>>();
  ksan::vcmpv<PrimT<V>>(cmpMode, ksan::Ub(dst), both.src0, both.src1, KSAN_BINARY_REPEATS);
}

template <typename T0 = BinaryDefaultType, typename T1 = BinaryDefaultType, bool isSetMask = true,
          const BinaryConfig& config = DEFAULT_BINARY_CONFIG, typename S, typename V>
__aicore__ inline void Compares(const LocalTensor<uint8_t>& dst, const S& src0,
                                const LocalTensor<V>& src1, CMPMODE cmpMode, uint32_t count) {
  const ksan::CountedMask counted(count);
  Compares<T0, T1, false, config>(dst, src0, src1, cmpMode, MASK_PLACEHOLDER, 1, {});
}

template <typename T0, typename T1, const BinaryConfig& config, typename U, typename S, typename V>
__aicore__ inline void Select(const LocalTensor<U>& dst, const LocalTensor<T1>& selMask,
                              const S& src0, const V& src1, SELMODE selMode, uint32_t count) {
  if (selMode != SELMODE::VSEL_TENSOR_SCALAR_MODE) {
    ksan_unsupported("Select with a BinaryConfig between two whole tensors");
  }
  const ksan::TwoTensors<PrimT<U>> both(src0, src1, config, {});
  const BinaryRepeatParams& repeatParams = both.strides;
  constexpr uint8_t repeatTime = 1;
  const ksan::CountedMask counted(count);
  ksan::StageCompareMask(static_cast<uint32_t>(selMask.GetPhyAddr()));
  vsel(ksan::Ub(dst), both.src0, both.src1, KSAN_BINARY_REPEATS, KSAN_SELECT_ADDRESS);
}

// Each lane has its own distance.
#define KSAN_SHIFT_BY_TENSOR(Name, op)                                                            \
  template <typename T, typename U>                                                               \
  __aicore__ inline void Name(const LocalTensor<T>& dst, const LocalTensor<T>& src0,              \
                              const LocalTensor<U>& src1, const int32_t& count) {                 \
    KSAN_REQUIRE_TYPE(Name, PrimT<T>, KSAN_INTEGERS);                                             \
    static_assert(sizeof(PrimT<U>) == sizeof(PrimT<T>), "the distances must be as wide as src0"); \
    const ksan::CountedMask counted(count);                                                       \
    constexpr KsanType kType = ksan::TypeOf<PrimT<T>>();                                          \
    const KsanElementwise call = {#Name,                                                          \
                                  op,                                                             \
                                  kType,                                                          \
                                  kType,                                                          \
                                  2,                                                              \
                                  1,                                                              \
                                  0,                                                              \
                                  0,                                                              \
                                  {dst.GetPhyAddr(), 1, 8},                                       \
                                  {{src0.GetPhyAddr(), 1, 8}, {src1.GetPhyAddr(), 1, 8}}};        \
    ksan_elementwise(&call);                                                                      \
  }
KSAN_SHIFT_BY_TENSOR(ShiftLeft, KSAN_LANE_SHIFT_LEFT)
KSAN_SHIFT_BY_TENSOR(ShiftRight, KSAN_LANE_SHIFT_RIGHT)
#undef KSAN_SHIFT_BY_TENSOR

}  // namespace AscendC
