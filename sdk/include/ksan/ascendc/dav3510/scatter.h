// Scatter: each lane goes to its own offset, in bytes.
#pragma once

#include "ksan/abi/dav3510.h"
#include "ksan/ascendc/vector_forms.h"

namespace ksan {

template <typename T>
__aicore__ inline void Scatter(__ubuf__ T* dst, __ubuf__ T* src, __ubuf__ uint32_t* offsets,
                               uint32_t base, uint8_t repeats, uint8_t repeat_stride) {
  if (Address(dst) % 32 != 0) {
    ksan_invalid_parameter("dst does not start on a multiple of 32 bytes");
  }
  const KsanGather call = {
      sizeof(T), repeats, {Address(src), 1, repeat_stride}, Address(dst) + base, Address(offsets)};
  ksan_scatter(&call);
}

}  // namespace ksan

namespace AscendC {

template <typename T>
__aicore__ inline void Scatter(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                               const LocalTensor<uint32_t>& dstOffset, uint32_t dstBaseAddr,
                               ksan::AnyMask mask, uint8_t repeatTime, uint8_t srcRepStride) {
  KSAN_REQUIRE_TYPE(Scatter with a mask, PrimT<T>, KSAN_FILL_TYPES, int64_t, uint64_t);
  mask.Apply<true, PrimT<T>>();
  ksan::Scatter(ksan::Ub(dst), ksan::Ub(src), ksan::Ub(dstOffset), dstBaseAddr, repeatTime,
                srcRepStride);
}

template <typename T>
__aicore__ inline void Scatter(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                               const LocalTensor<uint32_t>& dstOffset, uint32_t dstBaseAddr,
                               uint32_t count) {
  KSAN_REQUIRE_TYPE(Scatter, PrimT<T>, KSAN_FILL_TYPES, int8_t, uint8_t, int64_t, uint64_t);
  const ksan::CountedMask counted(count);
  ksan::Scatter(ksan::Ub(dst), ksan::Ub(src), ksan::Ub(dstOffset), dstBaseAddr, 1,
                ksan::kDenseStride<PrimT<T>, half>);
}

}  // namespace AscendC
