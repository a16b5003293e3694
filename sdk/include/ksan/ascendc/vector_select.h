// Takes each lane from one of two sources, by one bit for each lane.
#pragma once

#include "ksan/abi/diagnostics.h"
#include "ksan/ascendc/vector_forms.h"
#include "ksan/intrinsics/compare.h"

namespace AscendC {

enum class SELMODE : uint8_t {
  VSEL_CMPMASK_SPR = KSAN_SELECT_BITS,
  VSEL_TENSOR_SCALAR_MODE = KSAN_SELECT_SCALAR,
  VSEL_TENSOR_TENSOR_MODE = KSAN_SELECT_ADDRESS
};

// These two rely on the caller's SetVectorMask and SetCmpMask.
template <typename T, SELMODE selMode>
__aicore__ inline void Select(const LocalTensor<T>& dst, const LocalTensor<T>& src0,
                              const LocalTensor<T>& src1, uint8_t repeatTime,
                              const BinaryRepeatParams& repeatParams) {
  KSAN_REQUIRE_TYPE(Select, PrimT<T>, KSAN_ORDERED_TYPES);
  static_assert(selMode != SELMODE::VSEL_TENSOR_SCALAR_MODE,
                "Select between two tensors cannot use VSEL_TENSOR_SCALAR_MODE");
  vsel(ksan::Ub(dst), ksan::Ub(src0), ksan::Ub(src1), KSAN_BINARY_REPEATS,
       static_cast<uint8_t>(selMode));
}

template <typename T, typename U>
__aicore__ inline void Select(const LocalTensor<T>& dst, const LocalTensor<U>& selMask,
                              const LocalTensor<T>& src0, uint8_t repeatTime,
                              const BinaryRepeatParams& repeatParams) {
  KSAN_REQUIRE_TYPE(Select, PrimT<T>, KSAN_ORDERED_TYPES);
  KSAN_REQUIRE_TYPE(the selMask of Select, PrimT<U>, uint8_t, uint16_t, uint32_t, uint64_t);
  vsel(ksan::Ub(dst), ksan::Ub(src0), ksan::Ub(selMask), KSAN_BINARY_REPEATS, KSAN_SELECT_SCALAR);
}

}  // namespace AscendC

namespace ksan {

// The barriers are those that the device's Select has, and that its callers inherit.
__aicore__ inline void StageCompareMask(uint32_t value) {
  pipe_barrier(PIPE_V);
  ksan_stage_compare_mask(value);
  pipe_barrier(PIPE_V);
}

}  // namespace ksan

namespace AscendC {

template <typename T, typename U, bool isSetMask = true>
__aicore__ inline void Select(const LocalTensor<T>& dst, const LocalTensor<U>& selMask,
                              const LocalTensor<T>& src0, const LocalTensor<T>& src1,
                              SELMODE selMode, ksan::AnyMask mask, uint8_t repeatTime,
                              const BinaryRepeatParams& repeatParams) {
  KSAN_REQUIRE_TYPE(the selMask of Select, PrimT<U>, uint8_t, uint16_t, uint32_t, uint64_t);
  mask.Apply<isSetMask, PrimT<T>>();
  if (selMode == SELMODE::VSEL_CMPMASK_SPR) {
    set_cmpmask(ksan::Ub(selMask));
    pipe_barrier(PIPE_V);
    Select<T, SELMODE::VSEL_CMPMASK_SPR>(dst, src0, src1, repeatTime, repeatParams);
  } else if (selMode == SELMODE::VSEL_TENSOR_TENSOR_MODE) {
    ksan::StageCompareMask(static_cast<uint32_t>(selMask.GetPhyAddr()));
    Select<T, SELMODE::VSEL_TENSOR_TENSOR_MODE>(dst, src0, src1, repeatTime, repeatParams);
  } else {
    ksan_invalid_parameter(
        "src1 is a tensor, so selMode must be VSEL_CMPMASK_SPR or VSEL_TENSOR_TENSOR_MODE");
  }
}

template <typename T, typename U, bool isSetMask = true>
__aicore__ inline void Select(const LocalTensor<T>& dst, const LocalTensor<U>& selMask,
                              const LocalTensor<T>& src0, ksan::Scalar<PrimT<T>> src1,
                              SELMODE selMode, ksan::AnyMask mask, uint8_t repeatTime,
                              const BinaryRepeatParams& repeatParams) {
  if (selMode != SELMODE::VSEL_TENSOR_SCALAR_MODE) {
    ksan_invalid_parameter("src1 is a scalar, so selMode must be VSEL_TENSOR_SCALAR_MODE");
  }
  mask.Apply<isSetMask, PrimT<T>>();
  ksan::StageCompareMask(ksan::BitsOf(src1));
  Select(dst, selMask, src0, repeatTime, repeatParams);
}

template <typename T, typename U>
__aicore__ inline void Select(const LocalTensor<T>& dst, const LocalTensor<U>& selMask,
                              const LocalTensor<T>& src0, const LocalTensor<T>& src1,
                              SELMODE selMode, uint32_t count) {
  const ksan::CountedMask counted(count);
  Select<T, U, false>(dst, selMask, src0, src1, selMode, MASK_PLACEHOLDER, 1, {});
  pipe_barrier(PIPE_V);
}

template <typename T, typename U>
__aicore__ inline void Select(const LocalTensor<T>& dst, const LocalTensor<U>& selMask,
                              const LocalTensor<T>& src0, ksan::Scalar<PrimT<T>> src1,
                              SELMODE selMode, uint32_t count) {
  const ksan::CountedMask counted(count);
  Select<T, U, false>(dst, selMask, src0, src1, selMode, MASK_PLACEHOLDER, 1, {});
}

}  // namespace AscendC
