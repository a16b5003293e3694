// The high-level calls that fill, broadcast and sum rows.
#pragma once

#include "ksan/ascendc/advanced/call.h"
#include "ksan/ascendc/pipe.h"
#include "ksan/ascendc/reduce.h"
#include "ksan/ascendc/vector_fill.h"

namespace AscendC {

// The scalar unit writes one block. The vector unit makes a repeat of it, and the rest of that.
template <typename T>
__aicore__ inline void Arange(const LocalTensor<T>& dst, const T firstValue, const T diffValue,
                              const int32_t count) {
  KSAN_REQUIRE_TYPE(Arange, T, KSAN_SIGNED_NUMBERS);
  constexpr int32_t kBlock = ONE_BLK_SIZE / sizeof(T);
  constexpr int32_t kRepeat = ONE_REPEAT_BYTE_SIZE / sizeof(T);
  using Wide = std::conditional_t<std::is_integral_v<T>, uint32_t, float>;
  if (!ksan::CheckRange("count", count, 0, ASC_UB_SIZE / sizeof(T))) {
    return;
  }
  ksan::Handshake<HardEvent::V_S>();
  for (int32_t i = 0; i < count && i < kBlock; ++i) {
    dst.SetValue(i, static_cast<T>(Wide(firstValue) + Wide(diffValue) * Wide(i)));
  }
  ksan::Handshake<HardEvent::S_V>();
  for (int32_t done = kBlock, step = 0; done < count; done += step) {
    step = done < kRepeat ? kBlock : kRepeat;
    const ksan::CountedMask counted(count - done < step ? count - done : step);
    vadds(ksan::Ub(dst) + done, ksan::Ub(dst) + (done - step),
          static_cast<T>(Wide(diffValue) * Wide(step)), KSAN_DENSE_UNARY(T, T));
    pipe_barrier(PIPE_V);
  }
}

template <typename T>
__aicore__ inline void ArithProgression(const LocalTensor<T>& dst, const T firstValue,
                                        const T diffValue, const int32_t count) {
  Arange(dst, firstValue, diffValue, count);
}

template <typename T, int32_t dim, int32_t axis, bool isReuseSource = false>
__aicore__ inline void Broadcast(const LocalTensor<T>& dstLocal, const LocalTensor<T>& srcLocal,
                                 const uint32_t dstShape[dim], const uint32_t srcShape[dim]) {
  static_assert(sizeof(T) <= 4, "Broadcast on dav-2201 takes elements of at most 32 bits");
  static_assert(dim <= 2 && axis >= 0 && axis < dim, "Broadcast takes one or two dimensions");
  const KsanBroadcast call = {sizeof(T),
                              ksan::Address(ksan::Ub(dstLocal)),
                              ksan::Address(ksan::Ub(srcLocal)),
                              {dim == 2 ? dstShape[0] : 1, dstShape[dim - 1]},
                              {dim == 2 ? srcShape[0] : 1, srcShape[dim - 1]}};
  for (int i = 0; i < 2; ++i) {
    if (call.src_shape[i] != call.dst_shape[i] && call.src_shape[i] != 1) {
      ksan_invalid_parameter("an extent of srcShape is neither 1 nor that of dstShape");
      return;
    }
  }
  if (dim == 2 && axis == 0 && call.src_shape[0] != call.dst_shape[0] && call.src_shape[1] != 1 &&
      call.src_shape[1] * sizeof(T) % ONE_BLK_SIZE != 0) {
    ksan_invalid_parameter("the rows that are repeated do not fill whole blocks of 32 bytes");
  }
  const ksan::VectorSeries series;
  ResetMask();
  ksan_broadcast(&call);
}

template <typename T, int32_t dim, int32_t axis, bool isReuseSource = false>
__aicore__ inline void Broadcast(const LocalTensor<T>& dstLocal, const LocalTensor<T>& srcLocal,
                                 const uint32_t dstShape[dim], const uint32_t srcShape[dim],
                                 const LocalTensor<uint8_t>& sharedTmpBuffer) {
  ksan::UseAsScratch(sharedTmpBuffer, ONE_BLK_SIZE);
  Broadcast<T, dim, axis>(dstLocal, srcLocal, dstShape, srcShape);
}

template <typename T, int32_t dim, int32_t axis, bool isReuseSource = false, typename... Scratch>
__aicore__ inline void BroadCast(const LocalTensor<T>& dstLocal, const LocalTensor<T>& srcLocal,
                                 const uint32_t dstShape[dim], const uint32_t srcShape[dim],
                                 const Scratch&... sharedTmpBuffer) {
  Broadcast<T, dim, axis>(dstLocal, srcLocal, dstShape, srcShape, sharedTmpBuffer...);
}

struct SumParams {
  uint32_t outter = 1;
  uint32_t inner;
  uint32_t n;
};

template <typename T, int32_t reduceDim = -1, bool isReuseSource = false, bool isBasicBlock = false>
__aicore__ inline void Sum(const LocalTensor<T>& dstTensor, const LocalTensor<T>& srcTensor,
                           const LocalTensor<uint8_t>& sharedTmpBuffer,
                           const SumParams& sumParams) {
  KSAN_REQUIRE_REDUCIBLE(Sum, T);
  constexpr uint32_t kLanes = ONE_REPEAT_BYTE_SIZE / sizeof(T);
  if (!ksan::CheckRange("n", sumParams.n, 1, sumParams.inner) ||
      !ksan::CheckRange("outter", sumParams.outter, 0, ASC_UB_SIZE / ONE_BLK_SIZE)) {
    return;
  }
  const ksan::VectorSeries series;
  for (uint32_t row = 0; row < sumParams.outter; ++row) {
    __ubuf__ T* from = ksan::Ub(srcTensor) + row * sumParams.inner;
    for (uint32_t count = sumParams.n; count != 0;
         count = count > kLanes ? DivCeil(count, kLanes) : 0) {
      __ubuf__ T* to = count > kLanes ? reinterpret_cast<__ubuf__ T*>(ksan::Ub(sharedTmpBuffer))
                                      : ksan::Ub(dstTensor) + row;
      const ksan::CountedMask counted(count);
      vcadd(to, from, 1, 1, 1, DEFAULT_REPEAT_STRIDE, false);
      pipe_barrier(PIPE_V);
      from = to;
    }
  }
}

template <typename T, int32_t reduceDim = -1, bool isReuseSource = false, bool isBasicBlock = false>
__aicore__ inline void Sum(const LocalTensor<T>& dstTensor, const LocalTensor<T>& srcTensor,
                           const SumParams& sumParams) {
  LocalTensor<uint8_t> free_space;
  PopStackBuffer<uint8_t, TPosition::LCM>(free_space);
  Sum(dstTensor, srcTensor, free_space, sumParams);
}

}  // namespace AscendC
