// DataCopyPad: copies of any number of bytes, at any address in GM.
#pragma once

#include "ksan/ascendc/data_copy.h"

namespace AscendC {

enum class PaddingMode : uint8_t { Normal, Compact };

struct DataCopyExtParams {
  // dav-3510 can step back.
  using Gap = std::conditional_t<KSAN_ARCH == 3510, int64_t, uint32_t>;

  __aicore__ DataCopyExtParams() {}
  __aicore__ DataCopyExtParams(uint16_t blockCount, uint32_t blockLen, Gap srcStride, Gap dstStride,
                               uint32_t rsv)
      : blockCount(blockCount),
        blockLen(blockLen),
        srcStride(srcStride),
        dstStride(dstStride),
        rsv(rsv) {}

  uint16_t blockCount = 1;
  uint32_t blockLen = 0;
  Gap srcStride = 0;
  Gap dstStride = 0;
  uint32_t rsv = 0;
};

template <typename T>
struct DataCopyPadExtParams {
  __aicore__ DataCopyPadExtParams() {}
  __aicore__ DataCopyPadExtParams(bool isPad, uint8_t leftPadding, uint8_t rightPadding,
                                  T paddingValue)
      : isPad(isPad),
        leftPadding(leftPadding),
        rightPadding(rightPadding),
        paddingValue(paddingValue) {}

  bool isPad = false;
  uint8_t leftPadding = 0;
  uint8_t rightPadding = 0;
  T paddingValue{};
};

// The older form, whose paddingValue holds an element's bits.
struct DataCopyPadParams : DataCopyPadExtParams<uint64_t> {
  using DataCopyPadExtParams::DataCopyPadExtParams;
};

}  // namespace AscendC

namespace ksan {

constexpr BurstNames kDataCopyPadNames = {"blockCount", "blockLen", "leftPadding", "rightPadding"};

template <typename T>
__aicore__ inline uint64_t PadBits(T value) {
  static_assert(sizeof(T) <= sizeof(uint64_t), "DataCopyPad takes elements of at most 64 bits");
  uint64_t bits = 0;
  __builtin_memcpy(&bits, &value, sizeof(T));
  return bits;
}

template <typename T, AscendC::PaddingMode mode, typename Params>
__aicore__ inline ByteBursts ElementBursts(const Params& shape) {
  constexpr bool kIsCompact = mode == AscendC::PaddingMode::Compact;
  static_assert(!kIsCompact || KSAN_ARCH == 3510,
                "PaddingMode::Compact does not exist on dav-2201");
  if (shape.blockLen % kElementBytes<T> != 0) {
    ksan_invalid_parameter("blockLen counts bytes, and must be a multiple of the element's size");
  }
  return {shape.blockCount, shape.blockLen, shape.srcStride, shape.dstStride, kIsCompact};
}

template <AscendC::PaddingMode mode, typename T, typename Params, typename Value>
__aicore__ inline void CopyInPadded(const AscendC::LocalTensor<T>& to,
                                    const AscendC::GlobalTensor<T>& from, const Params& shape,
                                    const AscendC::DataCopyPadExtParams<Value>& padding) {
  if (padding.isPad) {
    const uint64_t bits = PadBits(padding.paddingValue);
    const bool is_used = padding.leftPadding != 0 || padding.rightPadding != 0;
    // The register holds 32 bits, which appear in both halves of a wider element.
    if (kElementBytes<T> == 8 && is_used && bits >> 32 != (bits & UINT32_MAX)) {
      ksan_invalid_parameter("paddingValue must be 0 for 64-bit elements");
    }
    set_mov_pad_val(bits);
  }
  CopyInPadded(kDataCopyPadNames, CopyAddress(to), CopyAddress(from), ElementBursts<T, mode>(shape),
               kElementBytes<T>, padding.leftPadding, padding.rightPadding,
               KSAN_ARCH == 3510 && padding.isPad);
}

}  // namespace ksan

namespace AscendC {

template <typename T, PaddingMode mode = PaddingMode::Normal>
__aicore__ inline void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src,
                                   const DataCopyExtParams& dataCopyParams,
                                   const DataCopyPadExtParams<PrimT<T>>& padParams) {
  ksan::CopyInPadded<mode>(dst, src, dataCopyParams, padParams);
}

template <typename T, PaddingMode mode = PaddingMode::Normal>
__aicore__ inline void DataCopyPad(const LocalTensor<T>& dst, const GlobalTensor<T>& src,
                                   const DataCopyParams& dataCopyParams,
                                   const DataCopyPadParams& padParams) {
  ksan::CopyInPadded<mode>(dst, src, dataCopyParams, padParams);
}

template <typename T, PaddingMode mode = PaddingMode::Normal>
__aicore__ inline void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src,
                                   const DataCopyExtParams& dataCopyParams) {
  ksan::CopyOutUnaligned(ksan::kDataCopyPadNames, ksan::CopyAddress(dst), ksan::CopyAddress(src),
                         ksan::ElementBursts<T, mode>(dataCopyParams));
}

template <typename T, PaddingMode mode = PaddingMode::Normal>
__aicore__ inline void DataCopyPad(const GlobalTensor<T>& dst, const LocalTensor<T>& src,
                                   const DataCopyParams& dataCopyParams) {
  DataCopyPad<T, mode>(dst, src,
                       DataCopyExtParams(dataCopyParams.blockCount, dataCopyParams.blockLen,
                                         dataCopyParams.srcStride, dataCopyParams.dstStride, 0));
}

template <typename T, TPosition pos = TPosition::MAX>
__aicore__ inline void SetPadValue(T paddingValue) {
  static_assert(pos == TPosition::MAX || pos == TPosition::VECIN || pos == TPosition::VECOUT,
                "SetPadValue serves copies to VECIN and VECOUT");
  set_mov_pad_val(ksan::PadBits(paddingValue));
}

}  // namespace AscendC
