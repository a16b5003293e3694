// TransDataTo5HD: transposes of sixteen blocks that may lie anywhere in UB.
#pragma once

#include "ksan/abi/diagnostics.h"
#include "ksan/ascendc/tensor.h"
#include "ksan/intrinsics/rearrange.h"

namespace AscendC {

struct TransDataTo5HDParams {
  __aicore__ constexpr TransDataTo5HDParams() {}
  __aicore__ constexpr TransDataTo5HDParams(bool dstHighHalf, bool srcHighHalf, uint8_t repeatTimes,
                                            uint16_t dstRepStride, uint16_t srcRepStride)
      : dstHighHalf(dstHighHalf),
        srcHighHalf(srcHighHalf),
        repeatTimes(repeatTimes),
        dstRepStride(dstRepStride),
        srcRepStride(srcRepStride) {}

  bool dstHighHalf = false;
  bool srcHighHalf = false;
  uint8_t repeatTimes = 1;
  uint16_t dstRepStride = 0;
  uint16_t srcRepStride = 0;
};

}  // namespace AscendC

#define KSAN_REQUIRE_TRANSPOSABLE(name, T)                                                   \
  static_assert(                                                                             \
      ksan::kIsOneOf<T, int8_t, uint8_t, int16_t, uint16_t, half, int32_t, uint32_t, float>, \
      #name " takes half, float, or integers of 8, 16 or 32 bits")

namespace ksan {

using BlockList = uint64_t[AscendC::NCHW_CONV_ADDR_LIST_SIZE];

template <size_t kLaneBytes>
__aicore__ inline void TransposeLists(const uint64_t* dst, const uint64_t* src,
                                      const AscendC::TransDataTo5HDParams& params) {
  set_va_reg_sb(VA0, dst);
  set_va_reg_sb(VA1, dst + 8);
  set_va_reg_sb(VA2, src);
  set_va_reg_sb(VA3, src + 8);
  if constexpr (kLaneBytes == 1) {
    scatter_vnchwconv_b8(VA0, VA2, params.repeatTimes, params.dstRepStride, params.srcRepStride,
                         params.dstHighHalf, params.srcHighHalf);
  } else if constexpr (kLaneBytes == 2) {
    scatter_vnchwconv_b16(VA0, VA2, params.repeatTimes, params.dstRepStride, params.srcRepStride);
  } else {
    scatter_vnchwconv_b32(VA0, VA2, params.repeatTimes, params.dstRepStride, params.srcRepStride);
  }
}

}  // namespace ksan

namespace AscendC {

template <typename T>
__aicore__ inline void TransDataTo5HD(const uint64_t dstList[NCHW_CONV_ADDR_LIST_SIZE],
                                      const uint64_t srcList[NCHW_CONV_ADDR_LIST_SIZE],
                                      const TransDataTo5HDParams& nchwconvParams) {
  KSAN_REQUIRE_TRANSPOSABLE(TransDataTo5HD, PrimT<T>);
  ksan::TransposeLists<sizeof(PrimT<T>)>(dstList, srcList, nchwconvParams);
}

template <typename T>
__aicore__ inline void TransDataTo5HD(const LocalTensor<T> (&dstList)[NCHW_CONV_ADDR_LIST_SIZE],
                                      const LocalTensor<T> (&srcList)[NCHW_CONV_ADDR_LIST_SIZE],
                                      const TransDataTo5HDParams& nchwconvParams) {
  ksan::BlockList dst;
  ksan::BlockList src;
  for (int32_t i = 0; i < NCHW_CONV_ADDR_LIST_SIZE; ++i) {
    dst[i] = ksan::Address(ksan::Ub(dstList[i]));
    src[i] = ksan::Address(ksan::Ub(srcList[i]));
  }
  TransDataTo5HD<T>(dst, src, nchwconvParams);
}

// The scalar unit reads the two lists from UB.
template <typename T>
__aicore__ inline void TransDataTo5HD(const LocalTensor<uint64_t>& dst,
                                      const LocalTensor<uint64_t>& src,
                                      const TransDataTo5HDParams& nchwconvParams) {
  if ((ksan::Address(ksan::Ub(dst)) | ksan::Address(ksan::Ub(src))) % 32 != 0) {
    ksan_invalid_parameter("a list of addresses does not start on a multiple of 32 bytes");
  }
  ksan::BlockList dst_list;
  ksan::BlockList src_list;
  for (int32_t i = 0; i < NCHW_CONV_ADDR_LIST_SIZE; ++i) {
    dst_list[i] = ksan::Ub(dst)[i];
    src_list[i] = ksan::Ub(src)[i];
  }
  ksan::Handshake<HardEvent::S_V>();
  TransDataTo5HD<T>(dst_list, src_list, nchwconvParams);
}

}  // namespace AscendC
