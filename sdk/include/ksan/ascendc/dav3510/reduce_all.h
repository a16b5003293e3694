// On dav-3510 the vector unit does all of ReduceSum, ReduceMax and ReduceMin. They use no work
// buffer, and order nothing for their caller.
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
  const uint64_t first = kIsSum && repeats == 1 ? Address(dst) : KSAN_RESERVED_UB;
  const KsanReduce call = {kOp,    KSAN_ONLY_VALUE,          TypeOf<T>(), repeats, first,
                           kIsSum, {Address(src), 1, stride}};
  ksan_reduce(&call);
  if constexpr (kIsSum) {
    auto* sums = reinterpret_cast<__ubuf__ T*>(KSAN_RESERVED_UB);
    for (; repeats > 1; repeats = (repeats + kLanes - 1) / kLanes) {
      const CountedMask counted(repeats);
      vcadd(repeats <= kLanes ? dst : sums, sums, 1, 1, 1, 8);
    }
  } else {
    ksan_store_extremum(Address(dst), sizeof(T), stride * kLanes / 8, with_index);
  }
}

}  // namespace ksan
