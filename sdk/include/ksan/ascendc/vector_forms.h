// The count, mask and bitmap forms that element-wise calls come in.
#pragma once

#include "ksan/ascendc/local_tensor.h"
#include "ksan/ascendc/vector_mask.h"
#include "ksan/intrinsics/elementwise_call.h"

namespace ksan {

// A number of leading lanes, or a bitmap of two words.
class AnyMask {
 public:
  __aicore__ AnyMask(uint64_t lanes) : lanes_(lanes) {}
  // A template, so that a literal 0 is no candidate.
  template <typename Word>
  __aicore__ AnyMask(const Word* bitmap) : bitmap_(bitmap) {}

  // A repeat has as many lanes as the wider of the two types allows.
  template <bool isSetMask, typename T, typename U = T>
  __aicore__ void Apply() const {
    if constexpr (sizeof(T) < sizeof(U)) {
      Apply<isSetMask, U>();
    } else if (bitmap_ != nullptr) {
      ApplyMask<T, isSetMask>(bitmap_);
    } else {
      ApplyMask<T, isSetMask>(lanes_);
    }
  }

  __aicore__ bool Has(uint32_t lane) const {
    return bitmap_ != nullptr ? (bitmap_[lane / 64] >> lane % 64 & 1) != 0 : lane < lanes_;
  }

 private:
  uint64_t lanes_ = 0;
  const uint64_t* bitmap_ = nullptr;
};

}  // namespace ksan

// The last arguments of an intrinsic, from a call's repeatTime and repeatParams.
#define KSAN_BINARY_REPEATS                                                                      \
  repeatTime, repeatParams.dstBlkStride, repeatParams.src0BlkStride, repeatParams.src1BlkStride, \
      repeatParams.dstRepStride, repeatParams.src0RepStride, repeatParams.src1RepStride
#define KSAN_UNARY_REPEATS                                                                     \
  repeatTime, repeatParams.dstBlkStride, repeatParams.srcBlkStride, repeatParams.dstRepStride, \
      repeatParams.srcRepStride
