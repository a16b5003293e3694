// DataCopy of whole 32-byte blocks.
#pragma once

#include "ksan/abi/cube_with_ub.h"
#include "ksan/abi/matmul.h"
#include "ksan/ascendc/cube_operand.h"
#include "ksan/intrinsics/copy.h"
#include "ksan/intrinsics/cube_load.h"

namespace AscendC {

struct DataCopyParams {
  __aicore__ DataCopyParams() {}
  __aicore__ DataCopyParams(uint16_t blockCount, uint16_t blockLen, uint16_t srcStride,
                            uint16_t dstStride)
      : blockCount(blockCount), blockLen(blockLen), srcStride(srcStride), dstStride(dstStride) {}

  uint16_t blockCount = 1;
  uint16_t blockLen = 0;
  // Each gap has an older name and a newer one.
  union {
    uint16_t srcStride = 0;
    uint16_t srcGap;
  };
  union {
    uint16_t dstStride = 0;
    uint16_t dstGap;
  };
};

enum class BlockMode : uint8_t {
  BLOCK_MODE_NORMAL,
  BLOCK_MODE_MATRIX,
  BLOCK_MODE_VECTOR,
  BLOCK_MODE_SMALL_CHANNEL,
  BLOCK_MODE_DEPTHWISE
};
enum class DeqScale : uint8_t { DEQ_NONE, DEQ, VDEQ, DEQ8, VDEQ8, DEQ16, VDEQ16 };

// These take effect on no path of dav-2201.
struct DataCopyEnhancedParams {
  __aicore__ DataCopyEnhancedParams() {}
  __aicore__ DataCopyEnhancedParams(BlockMode blockMode, DeqScale deqScale, uint64_t deqValue,
                                    uint8_t sidStoreMode, bool isRelu, pad_t padMode,
                                    uint64_t padValue)
      : blockMode(blockMode),
        deqScale(deqScale),
        deqValue(deqValue),
        sidStoreMode(sidStoreMode),
        isRelu(isRelu),
        padMode(padMode),
        padValue(padValue) {}

  BlockMode blockMode = BlockMode::BLOCK_MODE_NORMAL;
  DeqScale deqScale = DeqScale::DEQ_NONE;
  uint64_t deqValue = 0;
  uint8_t sidStoreMode = 0;
  bool isRelu = false;
  pad_t padMode = PAD_NONE;
  uint64_t padValue = 0;
  uint64_t deqTensorAddr = 0;
};

}  // namespace AscendC

namespace ksan {

template <typename T>
constexpr uint32_t kElementBytes = sizeof(AscendC::PrimT<T>);

// The address of an operand that only UB can hold. A tensor's position is known only at run time.
template <typename T>
__aicore__ inline uint64_t CopyAddress(const AscendC::LocalTensor<T>& tensor) {
  if (tensor.view().space != KSAN_UB) {
    ksan_unsupported("this call on L1, L0 or the cube core's other memories");
  }
  return tensor.GetPhyAddr();
}

template <typename T>
__aicore__ inline uint64_t CopyAddress(const AscendC::GlobalTensor<T>& tensor) {
  return Address(Gm(tensor));
}

template <typename To, typename From>
__aicore__ inline KsanBursts BlockBursts(const To& to, const From& from,
                                         const AscendC::DataCopyParams& shape) {
  return BlockBursts("blockCount", CopyAddress(to), CopyAddress(from), shape.blockCount,
                     shape.blockLen, shape.srcStride, shape.dstStride);
}

// The whole blocks within `count` elements, as far as the instruction's 16 bits hold them.
template <typename T>
__aicore__ inline AscendC::DataCopyParams WholeBlocks(uint32_t count,
                                                      uint32_t block_bytes = kCopyBlock) {
  const uint32_t per_block = block_bytes * 8 / kBitsOf<T>;
  const uint32_t blocks = count / per_block;
  if (blocks > UINT16_MAX) {
    ksan_out_of_range("count", count, 0, UINT16_MAX * per_block);
  } else if (count % per_block != 0) {
    ksan_rounded_down("count", count, blocks * per_block);
  }
  return {1, static_cast<uint16_t>(blocks), 0, 0};
}

__aicore__ inline void CubeCopy(KsanSpace space, uint64_t to, uint64_t from,
                                const AscendC::DataCopyParams& shape, KsanType to_type = KSAN_U8,
                                KsanType from_type = KSAN_U8) {
  CubeCopy(space, to, from, shape.blockCount, shape.blockLen, shape.srcStride, shape.dstStride,
           to_type, from_type);
}

template <typename T>
__aicore__ inline bool ExpectL1Destination(const AscendC::LocalTensor<T>& tensor) {
  return Expect(tensor, KSAN_L1, "the destination must lie in UB or L1 (A1, B1 or C1)");
}

// A vector core fills L1 by asking the cube core's Matmul server.
template <typename T>
__aicore__ inline bool IsFilledByServer(const AscendC::LocalTensor<T>& tensor) {
  return !kOnCube && tensor.GetPosition() == static_cast<int32_t>(AscendC::TPosition::TSCM);
}

__aicore__ inline void CopyThroughServer(uint64_t to, uint64_t from, KsanSpace from_space,
                                         const AscendC::DataCopyParams& shape) {
  const KsanCubeCopy copy = {
      to,      from,   KSAN_L1, shape.blockCount, shape.blockLen, shape.srcStride, shape.dstStride,
      KSAN_U8, KSAN_U8};
  ksan_matmul_copy_to_l1(&copy, from_space);
}

__aicore__ inline void CopyWithUb(KsanSpace space, uint64_t to, uint64_t from,
                                  const AscendC::DataCopyParams& shape, uint32_t subblock = 0) {
  const KsanCubeCopy copy = {
      to,      from,   space, shape.blockCount, shape.blockLen, shape.srcStride, shape.dstStride,
      KSAN_U8, KSAN_U8};
  ksan_cube_copy_with_ub(&copy, subblock);
}

// dav-3510 counts 32 bytes on the way to BT, but still moves whole blocks of 64.
__aicore__ inline AscendC::DataCopyParams InBiasBlocks(AscendC::DataCopyParams shape) {
  if constexpr (kIs3510) {
    if (shape.blockLen % 2 != 0 || (shape.blockCount > 1 && shape.dstGap % 2 != 0)) {
      ksan_invalid_parameter("blockLen and dstGap must be even on the way to BT");
    }
    shape.blockLen = (shape.blockLen + 1) / 2;
    shape.dstGap /= 2;
  }
  return shape;
}

// Every copy between two on-chip memories, bar the one within UB.
template <typename T, typename U>
__aicore__ inline void CopyAcross(const AscendC::LocalTensor<T>& to,
                                  const AscendC::LocalTensor<U>& from,
                                  const AscendC::DataCopyParams& shape) {
  const KsanSpace space = SpaceOf(to);
  if (SpaceOf(from) == KSAN_UB && space == KSAN_L1) {
    if (kIs3510) {
      CopyWithUb(KSAN_L1, to.GetPhyAddr(), from.GetPhyAddr(), shape);
    } else if (!kOnCube) {
      CopyThroughServer(to.GetPhyAddr(), from.GetPhyAddr(), KSAN_UB, shape);
    }
    return;
  }
  if (kIs3510 && SpaceOf(from) == KSAN_L1 && space == KSAN_UB) {
    CopyWithUb(KSAN_UB, to.GetPhyAddr(), from.GetPhyAddr(), shape);
    return;
  }
  const bool is_plain = std::is_same_v<T, U> && (space == KSAN_FB || space == KSAN_L0C);
  const bool narrows = std::is_same_v<U, float> && sizeof(T) == 2 && space == KSAN_L0C;
  if (ExpectL1Source(from) &&
      Expect(to, is_plain || narrows ? space : KSAN_BT,
             "from L1, DataCopy leads to GM, BT (C2), FB (C2PIPE2GM) or L0C (CO1)")) {
    const KsanSpace target = is_plain || narrows ? space : KSAN_BT;
    const AscendC::DataCopyParams blocks = target == KSAN_BT ? InBiasBlocks(shape) : shape;
    if constexpr (std::is_same_v<T, U>) {
      CubeCopy(target, to.GetPhyAddr(), from.GetPhyAddr(), blocks);
    } else {
      CubeCopy(target, to.GetPhyAddr(), from.GetPhyAddr(), blocks, TypeOf<T>(), TypeOf<U>());
    }
  }
}

// What the length of a copy to this tensor counts.
template <typename T>
__aicore__ inline uint32_t BlockBytesOf(const AscendC::LocalTensor<T>& tensor) {
  if (SpaceOf(tensor) == KSAN_BT && !kIs3510) {
    return 64;
  }
  return SpaceOf(tensor) == KSAN_FB ? 128 : kCopyBlock;
}
template <typename T>
__aicore__ inline uint32_t BlockBytesOf(const AscendC::GlobalTensor<T>& /*tensor*/) {
  return kCopyBlock;
}

}  // namespace ksan

namespace AscendC {

template <typename T>
__aicore__ inline void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src,
                                const DataCopyParams& repeatParams) {
  if (ksan::SpaceOf(dst) == KSAN_UB) {
    const KsanBursts bursts = ksan::BlockBursts(dst, src, repeatParams);
    ksan_copy_in(&bursts, ksan::kElementBytes<T>);
  } else if (ksan::IsFilledByServer(dst)) {
    ksan::CopyThroughServer(dst.GetPhyAddr(), ksan::CopyAddress(src), KSAN_GM, repeatParams);
  } else if (ksan::ExpectL1Destination(dst)) {
    ksan::CubeCopy(KSAN_L1, dst.GetPhyAddr(), ksan::CopyAddress(src), repeatParams);
  }
}

template <typename T>
__aicore__ inline void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src,
                                const DataCopyParams& repeatParams) {
  if (ksan::SpaceOf(src) == KSAN_UB) {
    const KsanBursts bursts = ksan::BlockBursts(dst, src, repeatParams);
    ksan_copy_out(&bursts, ksan::kElementBytes<T>);
  } else if (ksan::ExpectL1Source(src)) {
    ksan::CubeCopy(KSAN_GM, ksan::CopyAddress(dst), src.GetPhyAddr(), repeatParams);
  }
}

template <typename T>
__aicore__ inline void DataCopy(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                const DataCopyParams& repeatParams) {
  if (ksan::SpaceOf(dst) == KSAN_UB && ksan::SpaceOf(src) == KSAN_UB) {
    const KsanBursts bursts = ksan::BlockBursts(dst, src, repeatParams);
    ksan_copy_within_ub(&bursts);
  } else {
    ksan::CopyAcross(dst, src, repeatParams);
  }
}

// Widens a bias on its way from L1 to BT.
template <typename T, typename U>
__aicore__ inline void DataCopy(const LocalTensor<T>& dst, const LocalTensor<U>& src,
                                const DataCopyParams& repeatParams) {
  static_assert(std::is_same_v<T, float> &&
                    (std::is_same_v<U, half> || (ksan::kIs3510 && std::is_same_v<U, bfloat16_t>)),
                "this DataCopy only widens a bias to float");
  ksan::CopyAcross(dst, src, repeatParams);
}

// Narrows floats on their way from L1 to L0C.
template <typename T, std::enable_if_t<ksan::kIsOneOf<T, half, bfloat16_t>, bool> = true>
__aicore__ inline void DataCopy(const LocalTensor<T>& dst, const LocalTensor<float>& src,
                                const DataCopyParams& intriParams,
                                const DataCopyEnhancedParams& /*enhancedParams*/) {
  if (ksan::Expect(dst, KSAN_L0C, "the destination must lie in L0C (CO1)")) {
    ksan::CopyAcross(dst, src, intriParams);
  }
}

#define KSAN_DATA_COPY_FORMS(To, From)                                                    \
  template <typename T>                                                                   \
  __aicore__ inline void DataCopy(const To<T>& dst, const From<T>& src, uint32_t count) { \
    DataCopy(dst, src, ksan::WholeBlocks<T>(count, ksan::BlockBytesOf(dst)));             \
  }                                                                                       \
  template <typename T>                                                                   \
  __aicore__ inline void DataCopy(const To<T>& dst, const From<T>& src,                   \
                                  const DataCopyParams& intriParams,                      \
                                  const DataCopyEnhancedParams& /*enhancedParams*/) {     \
    DataCopy(dst, src, intriParams);                                                      \
  }

KSAN_DATA_COPY_FORMS(LocalTensor, GlobalTensor)
KSAN_DATA_COPY_FORMS(GlobalTensor, LocalTensor)
KSAN_DATA_COPY_FORMS(LocalTensor, LocalTensor)
#undef KSAN_DATA_COPY_FORMS

#if KSAN_ARCH == 3510
template <typename T, uint8_t subBlockId = 0>
__aicore__ inline void DataCopyL1ToUB(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                      const DataCopyParams& repeatParams) {
  if (ksan::ExpectL1Source(src) && ksan::Expect(dst, KSAN_UB, "the destination must lie in UB")) {
    ksan::CopyWithUb(KSAN_UB, dst.GetPhyAddr(), src.GetPhyAddr(), repeatParams, subBlockId);
  }
}

template <typename T, uint8_t subBlockId = 0>
__aicore__ inline void DataCopyL1ToUB(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                      uint32_t count) {
  DataCopyL1ToUB<T, subBlockId>(dst, src, ksan::WholeBlocks<T>(count));
}
#endif

}  // namespace AscendC
