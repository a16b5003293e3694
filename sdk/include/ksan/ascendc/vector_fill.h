// Fills a tensor with one value, or with consecutive ones.
#pragma once

#include "ksan/abi/dav3510.h"
#include "ksan/ascendc/flags.h"
#include "ksan/ascendc/vector_forms.h"
#include "ksan/intrinsics/arithmetic.h"

namespace ksan {

// The scalar unit writes the first repeat of an index, and the vector unit derives the others.
// dav-3510's vector unit does it all.
template <typename T>
struct IndexWriter {
  using Element = AscendC::PrimT<T>;
  KSAN_REQUIRE_TYPE(CreateVecIndex, Element, KSAN_SIGNED_NUMBERS);
  static constexpr uint32_t kBlockLanes = 32 / sizeof(Element);
  static constexpr uint32_t kRepeatLanes = 8 * kBlockLanes;

  const AscendC::LocalTensor<T>& dst;
  uint16_t block_stride;
  uint8_t repeat_stride;

  __aicore__ void WriteFirst(Element first, AnyMask mask) const {
    if constexpr (KSAN_ARCH == 3510) {
      ksan_fill_ramp(KSAN_RESERVED_UB, TypeOf<Element>());
      return vadds(Ub(dst), reinterpret_cast<__ubuf__ Element*>(KSAN_RESERVED_UB), first, 1,
                   block_stride, 1, 8, 8);
    }
    for (uint32_t lane = 0; lane < kRepeatLanes; ++lane) {
      if (mask.Has(lane)) {
        const uint32_t at = lane / kBlockLanes * block_stride * kBlockLanes + lane % kBlockLanes;
        dst.SetValue(at, static_cast<Element>(first + static_cast<Element>(lane)));
      }
    }
    Handshake<AscendC::HardEvent::S_V>();
  }

  __aicore__ void Derive(uint32_t repeat) const {
    __ubuf__ Element* to = Ub(dst) + repeat * repeat_stride * kBlockLanes;
    vadds(to, to - repeat_stride * kBlockLanes, kRepeatLanes, 1, block_stride, block_stride, 8, 8);
    pipe_barrier(PIPE_V);
  }
};

}  // namespace ksan

namespace AscendC {

template <typename T, bool isSetMask = true>
__aicore__ inline void Duplicate(const LocalTensor<T>& dst, ksan::Scalar<PrimT<T>> scalarValue,
                                 ksan::AnyMask mask, uint8_t repeatTime, uint16_t dstBlockStride,
                                 uint8_t dstRepeatStride) {
  KSAN_REQUIRE_TYPE(Duplicate, PrimT<T>, KSAN_FILL_TYPES);
  mask.Apply<isSetMask, PrimT<T>>();
  vector_dup(ksan::Ub(dst), scalarValue, repeatTime, dstBlockStride, 1, dstRepeatStride, 0);
}

template <typename T>
__aicore__ inline void Duplicate(const LocalTensor<T>& dst, ksan::Scalar<PrimT<T>> scalarValue,
                                 const int32_t& count) {
  if constexpr (KSAN_ARCH != 3510 || sizeof(PrimT<T>) != 1) {
    KSAN_REQUIRE_TYPE(Duplicate, PrimT<T>, KSAN_FILL_TYPES);
  }
  const ksan::CountedMask counted(count);
  // A repeat has no more than 128 lanes.
  vector_dup(ksan::Ub(dst), scalarValue, KSAN_DENSE_UNARY(PrimT<T>, half));
}

template <typename T>
__aicore__ inline void CreateVecIndex(const LocalTensor<T>& dst, ksan::Scalar<PrimT<T>> firstValue,
                                      ksan::AnyMask mask, uint8_t repeatTime, uint16_t dstBlkStride,
                                      uint8_t dstRepStride) {
  mask.Apply<true, PrimT<T>>();
  if (repeatTime == 0) {
    return;
  }
  const ksan::IndexWriter<T> writer{dst, dstBlkStride, dstRepStride};
  writer.WriteFirst(firstValue, mask);
  for (uint32_t repeat = 1; repeat < repeatTime; ++repeat) {
    writer.Derive(repeat);
  }
}

template <typename T>
__aicore__ inline void CreateVecIndex(const LocalTensor<T>& dst, ksan::Scalar<PrimT<T>> firstValue,
                                      uint32_t count) {
  constexpr uint32_t kLanes = ksan::IndexWriter<T>::kRepeatLanes;
  if (count == 0 || !ksan::CheckRange("count", count, 0, ASC_UB_SIZE / sizeof(PrimT<T>))) {
    return;
  }
  const ksan::IndexWriter<T> writer{dst, 1, 8};
  if constexpr (KSAN_ARCH == 3510) {
    const ksan::CountedMask counted(count < kLanes ? count : kLanes);
    writer.WriteFirst(firstValue, count);
  } else {
    writer.WriteFirst(firstValue, count);
  }
  for (uint32_t done = kLanes; done < count; done += kLanes) {
    const ksan::CountedMask counted(count - done < kLanes ? count - done : kLanes);
    writer.Derive(done / kLanes);
  }
}

}  // namespace AscendC
