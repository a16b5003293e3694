// Transpose: of a 16 by 16 matrix, or between the NCHW and NHWC layouts.
#pragma once

#include "ksan/abi/diagnostics.h"
#include "ksan/ascendc/trans_data.h"
#include "ksan/intrinsics/copy.h"

namespace AscendC {

enum class TransposeType : uint8_t {
  TRANSPOSE_TYPE_NONE,
  TRANSPOSE_NZ2ND_0213,
  TRANSPOSE_NZ2NZ_0213,
  TRANSPOSE_NZ2NZ_012_WITH_N,
  TRANSPOSE_NZ2ND_012_WITH_N,
  TRANSPOSE_NZ2ND_012_WITHOUT_N,
  TRANSPOSE_NZ2NZ_012_WITHOUT_N,
  TRANSPOSE_ND2ND_ONLY,
  TRANSPOSE_ND_UB_GM,
  TRANSPOSE_GRAD_ND_UB_GM,
  TRANSPOSE_ND2ND_B16,
  TRANSPOSE_NCHW2NHWC,
  TRANSPOSE_NHWC2NCHW
};

struct TransposeParamsExt {
  __aicore__ constexpr TransposeParamsExt() {}
  __aicore__ constexpr TransposeParamsExt(uint16_t nSize, uint16_t cSize, uint16_t hSize,
                                          uint16_t wSize, TransposeType transposeType)
      : nSize(nSize), cSize(cSize), hSize(hSize), wSize(wSize), transposeType(transposeType) {}

  uint16_t nSize = 0;
  uint16_t cSize = 0;
  uint16_t hSize = 0;
  uint16_t wSize = 0;
  TransposeType transposeType = TransposeType::TRANSPOSE_ND2ND_B16;
};

}  // namespace AscendC

namespace ksan {

// Converts between NCHW and NHWC, a block's worth of pixels at a time. The transposing instruction
// can permute lanes freely in two steps: given one block as all of its rows, it spreads each lane
// over a block of the work buffer; given such blocks as rows, it collects their lanes in one.
template <size_t kLaneBytes>
class LayoutChange {
 public:
  __aicore__ LayoutChange(uint64_t work, const AscendC::TransposeParamsExt& params)
      : work_(work),
        images_(params.nSize),
        channels_(params.cSize),
        pixels_(uint64_t{params.hSize} * params.wSize),
        to_planes_(params.transposeType == AscendC::TransposeType::TRANSPOSE_NHWC2NCHW) {}

  __aicore__ void Run(uint64_t dst, uint64_t src, uint64_t work_bytes) const {
    const uint64_t image_bytes = channels_ * pixels_ * kLaneBytes;
    const uint64_t bytes = images_ * image_bytes;
    if (bytes == 0 || !Check(dst < src ? src - dst : dst - src, bytes, work_bytes)) {
      return;
    }
    if (channels_ == 1) {
      copy_ubuf_to_ubuf(reinterpret_cast<__ubuf__ uint8_t*>(dst),
                        reinterpret_cast<__ubuf__ uint8_t*>(src), 0, 1,
                        static_cast<uint16_t>(bytes / 32), 0, 0);
      return;
    }
    for (uint64_t image = 0; image < bytes; image += image_bytes) {
      for (uint64_t tile = 0; tile < pixels_ / kLanes; ++tile) {
        for (uint64_t block = 0; block < channels_; ++block) {
          Spread(block, src + image + BlockOffset(!to_planes_, tile, block));
        }
        AscendC::PipeBarrier<PIPE_V>();
        for (uint64_t block = 0; block < channels_; ++block) {
          Collect(block, dst + image + BlockOffset(to_planes_, tile, block));
        }
        AscendC::PipeBarrier<PIPE_V>();
      }
    }
  }

 private:
  static constexpr uint64_t kRows = AscendC::NCHW_CONV_ADDR_LIST_SIZE;
  static constexpr uint64_t kLanes = 32 / kLaneBytes;
  // Lanes of one byte take an instruction for each half of a block.
  static constexpr uint64_t kHalves = kLaneBytes == 1 ? 2 : 1;
  static constexpr uint64_t kSpreadBytes = kHalves * kRows * 32;  // Of one block.

  __aicore__ bool Check(uint64_t distance, uint64_t bytes, uint64_t work_bytes) const {
    if (!CheckRange("cSize", channels_, 0, 4095) ||
        !CheckRange("hSize * wSize", pixels_, 0, 4095) ||
        !CheckRange("the tensor's size in bytes", bytes, 0, ASC_UB_SIZE)) {
      return false;
    }
    if (pixels_ % kLanes != 0) {
      ksan_invalid_parameter("hSize * wSize elements do not fill whole blocks of 32 bytes");
      return false;
    }
    if (distance < bytes) {
      ksan_invalid_parameter("dst overlaps src, and a change of layout cannot work in place");
    }
    if (channels_ > 1) {
      const uint64_t needed = (to_planes_ ? 2 * channels_ + 1 : channels_ + 2) * kSpreadBytes;
      CheckRange("the size of sharedTmpBuffer", work_bytes, needed, INT32_MAX);
    }
    return true;
  }

  // A tile has one block in each plane, or as many side by side if the channels are interleaved.
  __aicore__ uint64_t BlockOffset(bool in_planes, uint64_t tile, uint64_t block) const {
    return 32 * (in_planes ? block * (pixels_ / kLanes) + tile : tile * channels_ + block);
  }

  __aicore__ void Spread(uint64_t block, uint64_t address) const {
    for (uint64_t part = 0; part < kHalves; ++part) {
      BlockList dst;
      BlockList src;
      for (uint64_t row = 0; row < kRows; ++row) {
        dst[row] = work_ + block * kSpreadBytes + (part * kRows + row) * 32;
        src[row] = address;
      }
      TransposeLists<kLaneBytes>(dst, src, {false, part == 1, 1, 0, 0});
    }
  }

  __aicore__ void Collect(uint64_t block, uint64_t address) const {
    for (uint64_t part = 0; part < kHalves; ++part) {
      BlockList dst;
      BlockList src;
      for (uint64_t row = 0; row < kRows; ++row) {
        const uint64_t lane = (part * kRows + row) % kLanes;
        const uint64_t position = block * kLanes + lane;
        const uint64_t source = to_planes_ ? lane * channels_ + block
                                           : position % channels_ * kLanes + position / channels_;
        dst[row] = address;
        src[row] = work_ + source * (kSpreadBytes / kLanes);
      }
      TransposeLists<kLaneBytes>(dst, src, {part == 1, false, 1, 0, 0});
    }
  }

  uint64_t work_;
  uint64_t images_;
  uint64_t channels_;
  uint64_t pixels_;
  bool to_planes_;
};

}  // namespace ksan

namespace AscendC {

template <typename T>
__aicore__ inline void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src) {
  static_assert(ksan::kIsOneOf<PrimT<T>, int16_t, uint16_t, half>,
                "Transpose takes int16_t, uint16_t or half");
  vtranspose(ksan::Ub(dst), ksan::Ub(src));
}

template <typename T>
__aicore__ inline void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                 const LocalTensor<uint8_t>& sharedTmpBuffer,
                                 const TransposeParamsExt& transposeParams) {
  KSAN_REQUIRE_TRANSPOSABLE(Transpose, PrimT<T>);
  const uint64_t to = ksan::Address(ksan::Ub(dst));
  const uint64_t from = ksan::Address(ksan::Ub(src));
  switch (transposeParams.transposeType) {
    case TransposeType::TRANSPOSE_TYPE_NONE:
      break;
    case TransposeType::TRANSPOSE_ND2ND_B16:
      if (!ksan::kIsOneOf<PrimT<T>, uint16_t>) {
        ksan_invalid_parameter("TRANSPOSE_ND2ND_B16 takes only uint16_t");
      }
      if (ksan::CheckRange("hSize", transposeParams.hSize, 16, 16) &&
          ksan::CheckRange("wSize", transposeParams.wSize, 16, 16)) {
        ksan_transpose(to, from);
      }
      break;
    case TransposeType::TRANSPOSE_NCHW2NHWC:
    case TransposeType::TRANSPOSE_NHWC2NCHW:
      ksan::LayoutChange<sizeof(PrimT<T>)>(sharedTmpBuffer.GetPhyAddr(), transposeParams)
          .Run(to, from, sharedTmpBuffer.GetSize());
      break;
    default:
      ksan_invalid_parameter("transposeType is one that Transpose does not support");
  }
}

}  // namespace AscendC
