// On dav-3510 the vector unit does all of ReduceSum, ReduceMax and ReduceMin. They use no work
// buffer.
#pragma once

#include "ksan/abi/dav3510.h"
#include "ksan/ascendc/reduce.h"

namespace ksan {

// Of the lanes that the mask enables. A sum is a tree, as those of the repeats are summed in turn.
template <AscendC::ReduceType kType, typename T>
__aicore__ inline void ReduceInVectorUnit(__ubuf__ T* dst, __ubuf__ T* src, uint32_t repeats,
                                          uint32_t stride, bool with_index) {
  constexpr uint32_t kLanes = 256 / sizeof(T);
  constexpr uint32_t kMostSums = 8192 / sizeof(T);
  constexpr bool kIsSum = kType == AscendC::ReduceType::SUM;
  constexpr KsanReduceOp kOp = kIsSum                              ? KSAN_VCADD
                               : kType == AscendC::ReduceType::MAX ? KSAN_VCMAX
                                                                   : KSAN_VCMIN;
  if (kIsSum && repeats > kMostSums) {
    ksan_unsupported("ReduceSum of more repeats than fill 8 KiB with their sums");
  }
  const KsanReduce call = {kOp,    KSAN_ONLY_VALUE,          TypeOf<T>(), repeats, KSAN_RESERVED_UB,
                           kIsSum, {Address(src), 1, stride}};
  ksan_reduce(&call);
  if constexpr (kIsSum) {
    auto* sums = reinterpret_cast<__ubuf__ T*>(KSAN_RESERVED_UB);
    for (; repeats > kLanes; repeats = (repeats + kLanes - 1) / kLanes) {
      const CountedMask counted(repeats);
      vcadd(sums, sums, 1, 1, 1, 8);
    }
    const CountedMask counted(repeats);
    vcadd(dst, sums, 1, 1, 1, 8);
    vcadd(dst, sums, 1, 1, 1, 8, true);  // For GetReduceRepeatSumSpr.
  } else {
    ksan_store_extremum(Address(dst), sizeof(T), stride * kLanes / 8, with_index);
  }
}

}  // namespace ksan
