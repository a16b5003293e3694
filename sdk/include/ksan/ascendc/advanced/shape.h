// The calls that fill, broadcast, pad and rearrange.
#pragma once

#include "kernel_tiling/advanced_options.h"
#include "ksan/ascendc/advanced/call.h"
#include "ksan/ascendc/advanced/layout.h"
#include "ksan/ascendc/transpose.h"
#include "ksan/ascendc/vector_forms.h"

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
  // A single block is all that waits for earlier vector work.
  if (count <= kBlock) {
    ksan::Handshake<HardEvent::V_S>();
  }
  for (int32_t i = 0; i < count && i < kBlock; ++i) {
    dst.SetValue(i, static_cast<T>(Wide(firstValue) + Wide(diffValue) * Wide(i)));
  }
  ksan::Handshake<HardEvent::S_V>();
  pipe_barrier(PIPE_V);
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
__aicore__ inline void Broadcast(ksan::Ref<T> dst, ksan::Ref<T> src, const uint32_t dstShape[dim],
                                 const uint32_t srcShape[dim],
                                 ksan::Ref<uint8_t> sharedTmpBuffer = ksan::FreeSpace()) {
  static_assert(sizeof(T) <= 4, "Broadcast on dav-2201 takes elements of at most 32 bits");
  static_assert(dim <= 2 && axis >= 0 && axis < dim, "Broadcast takes one or two dimensions");
  ksan::Series("Broadcast", dst, src)
      .Rows(dim == 2 ? dstShape[0] : 1, dstShape[dim - 1])
      .Extents(dim == 2 ? srcShape[0] : 1, srcShape[dim - 1])
      .Run(sharedTmpBuffer);
}

template <typename T, int32_t dim, int32_t axis, bool isReuseSource = false>
__aicore__ inline void BroadCast(ksan::Ref<T> dst, ksan::Ref<T> src, const uint32_t dstShape[dim],
                                 const uint32_t srcShape[dim],
                                 ksan::Ref<uint8_t> sharedTmpBuffer = ksan::FreeSpace()) {
  Broadcast<T, dim, axis>(dst, src, dstShape, srcShape, sharedTmpBuffer);
}

struct PadParams {
  __aicore__ PadParams() = default;
  __aicore__ PadParams(uint16_t leftPad, uint16_t rightPad, int32_t padValue)
      : leftPad(leftPad), rightPad(rightPad), padValue(padValue) {}

  uint16_t leftPad = 0;
  uint16_t rightPad = 0;
  int32_t padValue = 0;
};

template <typename T>
__aicore__ inline void Pad(ksan::Ref<T> dst, ksan::Ref<T> src, const PadParams& padParams,
                           ksan::Ref<uint8_t> sharedTmpBuffer, const PadTiling& tiling) {
  KSAN_REQUIRE_TYPE(Pad, T, KSAN_INTEGERS, KSAN_FLOATS);
  ksan::Series("Pad", dst, src)
      .Rows(tiling.srcHeight, tiling.srcWidth, tiling.srcOriWidth)
      .Extents(padParams.leftPad, padParams.rightPad)
      .Element(static_cast<T>(padParams.padValue))
      .Run(sharedTmpBuffer);
}
template <typename T>
__aicore__ inline void Pad(ksan::Ref<T> dst, ksan::Ref<T> src, const PadParams& padParams,
                           const PadTiling& tiling) {
  Pad(dst, src, padParams, ksan::FreeSpace(), tiling);
}

// leftPad has no effect.
struct UnPadParams {
  __aicore__ UnPadParams() = default;
  __aicore__ UnPadParams(uint16_t leftPad, uint16_t rightPad)
      : leftPad(leftPad), rightPad(rightPad) {}

  uint16_t leftPad = 0;
  uint16_t rightPad = 0;
};

template <typename T>
__aicore__ inline void UnPad(ksan::Ref<T> dst, ksan::Ref<T> src, const UnPadParams& unPadParams,
                             const UnPadTiling& tiling) {
  KSAN_REQUIRE_TYPE(UnPad, T, KSAN_INTEGERS, KSAN_FLOATS);
  ksan::Series("UnPad", dst, src)
      .Rows(tiling.srcHeight, tiling.srcWidth)
      .Extents(unPadParams.rightPad)
      .Run();
}
template <typename T>
__aicore__ inline void UnPad(ksan::Ref<T> dst, ksan::Ref<T> src, const UnPadParams& unPadParams,
                             ksan::Ref<uint8_t> /*sharedTmpBuffer*/, const UnPadTiling& tiling) {
  UnPad(dst, src, unPadParams, tiling);
}

// Which parameters of the tiling hold the shape depends on the type.
template <typename T>
__aicore__ inline void Transpose(ksan::Ref<T> dst, ksan::Ref<T> src,
                                 ksan::Ref<uint8_t> sharedTmpBuffer, TransposeType transposeType,
                                 const ConfusionTransposeTiling& tiling) {
  KSAN_REQUIRE_TYPE(Transpose, T, KSAN_INTEGERS, KSAN_FLOATS);
  ksan::Series series("Transpose", dst, src);
  if (transposeType == TransposeType::TRANSPOSE_ND2ND_ONLY) {
    series.Extents(1, 1, tiling.param1, tiling.param2, transposeType);
  } else {
    const uint32_t rows = transposeType <= TransposeType::TRANSPOSE_NZ2NZ_0213 ? tiling.param4
                          : transposeType == TransposeType::TRANSPOSE_NZ2NZ_012_WITH_N
                              ? tiling.param7 * BLOCK_CUBE
                              : tiling.param6 * BLOCK_CUBE;
    series.Extents(tiling.param1, tiling.param2, rows, tiling.param3, transposeType);
  }
  series.Run(sharedTmpBuffer);
}
template <typename T>
__aicore__ inline void Transpose(ksan::Ref<T> dst, ksan::Ref<T> src, TransposeType transposeType,
                                 const ConfusionTransposeTiling& tiling) {
  Transpose(dst, src, ksan::FreeSpace(), transposeType, tiling);
}

template <typename T, typename U>
struct TransDataParams {
  T srcLayout;
  U dstLayout;
};

template <const TransDataConfig& config, typename T, typename U, typename S>
__aicore__ inline void TransData(ksan::Ref<T> dst, ksan::Ref<T> src,
                                 ksan::Ref<uint8_t> sharedTmpBuffer,
                                 const TransDataParams<U, S>& params) {
  KSAN_REQUIRE_TYPE(TransData, T, KSAN_16_BIT_INTEGERS, half, bfloat16_t);
  constexpr bool kToPlain = config.dstFormat == DataFormat::NCDHW;
  constexpr DataFormat kPacked = kToPlain ? config.srcFormat : config.dstFormat;
  static_assert((kToPlain || config.srcFormat == DataFormat::NCDHW) &&
                    (kPacked == DataFormat::NDC1HWC0 || kPacked == DataFormat::FRACTAL_Z_3D),
                "TransData goes between NCDHW and either NDC1HWC0 or FRACTAL_Z_3D");
  const auto [n, c, d, h, w] =
      Std::get<kToPlain ? 1 : 0>(MakeTuple(params.srcLayout, params.dstLayout)).GetShape();
  ksan::Series("TransData", dst, src)
      .Extents(n, c, d, h * w)
      .Flag(KSAN_SERIES_FRACTAL, kPacked == DataFormat::FRACTAL_Z_3D)
      .Flag(KSAN_SERIES_SWAPPED, kToPlain)
      .Run(sharedTmpBuffer);
}
template <const TransDataConfig& config, typename T, typename U, typename S>
__aicore__ inline void TransData(ksan::Ref<T> dst, ksan::Ref<T> src,
                                 const TransDataParams<U, S>& params) {
  TransData<config>(dst, src, ksan::FreeSpace(), params);
}

}  // namespace AscendC
