// DataCopy between rows in GM (ND) and columns of blocks in UB or L1 (NZ). A vector core moves one
// column at a time.
#pragma once

#include "ksan/ascendc/data_copy_pad.h"

namespace AscendC {

struct Nd2NzParams {
  __aicore__ Nd2NzParams() {}
  __aicore__ Nd2NzParams(uint16_t ndNum, uint16_t nValue, uint16_t dValue,
                         uint16_t srcNdMatrixStride, uint16_t srcDValue, uint16_t dstNzC0Stride,
                         uint16_t dstNzNStride, uint16_t dstNzMatrixStride)
      : ndNum(ndNum),
        nValue(nValue),
        dValue(dValue),
        srcNdMatrixStride(srcNdMatrixStride),
        srcDValue(srcDValue),
        dstNzC0Stride(dstNzC0Stride),
        dstNzNStride(dstNzNStride),
        dstNzMatrixStride(dstNzMatrixStride) {}

  uint16_t ndNum = 0;
  uint16_t nValue = 0;
  uint16_t dValue = 0;
  uint16_t srcNdMatrixStride = 0;
  uint16_t srcDValue = 0;
  uint16_t dstNzC0Stride = 0;
  uint16_t dstNzNStride = 0;
  uint16_t dstNzMatrixStride = 0;
};

struct Nz2NdParamsFull {
  __aicore__ Nz2NdParamsFull() {}
  __aicore__ Nz2NdParamsFull(uint16_t ndNum, uint16_t nValue, uint16_t dValue,
                             uint16_t srcNdMatrixStride, uint16_t srcNStride, uint16_t dstDStride,
                             uint16_t dstNdMatrixStride)
      : ndNum(ndNum),
        nValue(nValue),
        dValue(dValue),
        srcNdMatrixStride(srcNdMatrixStride),
        srcNStride(srcNStride),
        dstDStride(dstDStride),
        dstNdMatrixStride(dstNdMatrixStride) {}

  uint16_t ndNum = 1;
  uint16_t nValue = 0;
  uint16_t dValue = 0;
  uint16_t srcNdMatrixStride = 1;
  uint16_t srcNStride = 0;
  uint16_t dstDStride = 0;
  uint16_t dstNdMatrixStride = 1;
};

}  // namespace AscendC

namespace ksan {

constexpr uint32_t kFractalSide = 16;

// A stride that is never taken may be 0, as in the manual's own example.
__aicore__ inline void CheckStride(const char* parameter, uint32_t stride, uint32_t steps,
                                   uint32_t max) {
  CheckRange(parameter, stride, steps > 1 ? 1 : 0, max);
}

__aicore__ inline void CopyNdToNz(uint64_t to, uint64_t from, const AscendC::Nd2NzParams& shape,
                                  uint32_t element_size, uint32_t column_width) {
  const uint32_t columns = (shape.dValue + column_width - 1) / column_width;
  CheckRange("ndNum", shape.ndNum, 0, kMaxBursts);
  CheckRange("nValue", shape.nValue, 0, 16384);
  CheckStride("srcDValue", shape.srcDValue, shape.nValue, UINT16_MAX);
  CheckStride("dstNzC0Stride", shape.dstNzC0Stride, columns, 16384);
  CheckStride("dstNzNStride", shape.dstNzNStride, shape.nValue, 16384);
  CheckStride("dstNzMatrixStride", shape.dstNzMatrixStride, shape.ndNum, UINT16_MAX);
  const KsanPadding zeros = {element_size, 0, 0, 1};
  for (uint64_t matrix = 0; matrix < shape.ndNum; ++matrix) {
    for (uint64_t column = 0; column < columns; ++column) {
      const uint32_t rest = shape.dValue - column * column_width;
      const KsanBursts bursts = {
          to + matrix * shape.dstNzMatrixStride * element_size +
              column * shape.dstNzC0Stride * kCopyBlock,
          from + (matrix * shape.srcNdMatrixStride + column * column_width) * element_size,
          uint64_t{shape.dstNzNStride} * kCopyBlock,
          uint64_t{shape.srcDValue} * element_size,
          (rest < column_width ? rest : column_width) * element_size,
          shape.nValue};
      ksan_copy_in_padded(&bursts, &zeros);
    }
  }
}

__aicore__ inline void CopyNzToNd(uint64_t to, uint64_t from, const AscendC::Nz2NdParamsFull& shape,
                                  uint32_t element_size) {
  CheckRange("ndNum", shape.ndNum, 0, kMaxBursts);
  CheckRange("nValue", shape.nValue, 1, 8192);
  if (CheckRange("dValue", shape.dValue, 1, 8192) && shape.dValue % kFractalSide != 0) {
    ksan_invalid_parameter("dValue must be a multiple of 16");
  }
  CheckStride("srcNdMatrixStride", shape.srcNdMatrixStride, shape.ndNum, 512);
  CheckRange("srcNStride", shape.srcNStride, 0, 4096);
  CheckStride("dstDStride", shape.dstDStride, shape.nValue, UINT16_MAX);
  CheckStride("dstNdMatrixStride", shape.dstNdMatrixStride, shape.ndNum, UINT16_MAX);
  for (uint64_t matrix = 0; matrix < shape.ndNum; ++matrix) {
    for (uint32_t first = 0; first < shape.dValue; first += kFractalSide) {
      const uint32_t rest = shape.dValue - first;
      const uint32_t length = (rest < kFractalSide ? rest : kFractalSide) * element_size;
      const KsanBursts bursts = {
          to + (matrix * shape.dstNdMatrixStride + first) * element_size,
          from + (matrix * shape.srcNdMatrixStride * kFractalSide * kFractalSide +
                  uint64_t{first} * shape.srcNStride) *
                     element_size,
          uint64_t{shape.dstDStride} * element_size,
          RoundUpToBlock(length),
          length,
          shape.nValue};
      ksan_copy_out(&bursts, 1);
    }
  }
}

__aicore__ inline KsanNdToNz NdToNzOf(uint64_t to, uint64_t from, uint32_t element_size,
                                      const AscendC::Nd2NzParams& shape) {
  return {to,
          from,
          element_size,
          shape.ndNum,
          shape.nValue,
          shape.dValue,
          shape.srcNdMatrixStride,
          shape.srcDValue,
          shape.dstNzC0Stride,
          shape.dstNzNStride,
          shape.dstNzMatrixStride};
}

}  // namespace ksan

namespace AscendC {

template <typename T>
__aicore__ inline void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src,
                                const Nd2NzParams& intriParams) {
  constexpr uint32_t kSize = ksan::kElementBytes<T>;
  static_assert(kSize <= 4, "DataCopy with Nd2NzParams takes elements of at most 32 bits");
  // In UB, a column of floats is 16 elements wide, and so spans two blocks.
  constexpr uint32_t kWidth =
      ksan::kIsOneOf<PrimT<T>, float> ? ksan::kFractalSide : ksan::kCopyBlock / kSize;
  const Nd2NzParams& shape = intriParams;
  if (ksan::SpaceOf(dst) == KSAN_UB) {
    ksan::CopyNdToNz(dst.GetPhyAddr(), ksan::CopyAddress(src), shape, kSize, kWidth);
  } else if (ksan::IsFilledByServer(dst) || ksan::ExpectL1Destination(dst)) {
    const KsanNdToNz copy = ksan::NdToNzOf(dst.GetPhyAddr(), ksan::CopyAddress(src), kSize, shape);
    ksan::IsFilledByServer(dst) ? ksan_matmul_convert_to_l1(&copy, KSAN_GM)
                                : ksan_cube_copy_nd_to_nz(&copy);
  }
}

template <typename T>
__aicore__ inline void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src,
                                const Nz2NdParamsFull& intriParams) {
  constexpr uint32_t kSize = ksan::kElementBytes<T>;
  static_assert(kSize == 2 || kSize == 4,
                "DataCopy with Nz2NdParamsFull takes 16-bit and 32-bit elements");
  ksan::CopyNzToNd(ksan::CopyAddress(dst), ksan::CopyAddress(src), intriParams, kSize);
}

template <typename T>
__aicore__ inline void DataCopy(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                const Nd2NzParams& intriParams) {
  if (ksan::SpaceOf(dst) != KSAN_L1) {
    ksan_invalid_parameter("the destination must lie in L1 (TSCM)");
  } else if (!ksan::kOnCube) {
    const KsanNdToNz copy = ksan::NdToNzOf(dst.GetPhyAddr(), ksan::CopyAddress(src),
                                           ksan::kElementBytes<T>, intriParams);
    ksan_matmul_convert_to_l1(&copy, KSAN_UB);
  }
}

template <typename T, typename Params = DataCopyExtParams>
KSAN_NOT_MODELLED("DataCopyPad from UB to L1")
void DataCopyPad(const LocalTensor<T>& dst, const LocalTensor<T>& src, const Params& dataCopyParams,
                 const Nd2NzParams& nd2nzParams);

}  // namespace AscendC
