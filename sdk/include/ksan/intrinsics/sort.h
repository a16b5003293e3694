// Intrinsics that order (score, index) records by falling score.
#pragma once

#include "ksan/abi/sort.h"
#include "ksan/intrinsics/types.h"

template <typename T>
__aicore__ inline void vbitsort(__ubuf__ T* dst, const __ubuf__ T* scores,
                                const __ubuf__ uint32_t* indices, uint8_t repeat) {
  static_assert(ksan::kIsOneOf<T, half, float>, "vbitsort takes half or float");
  const KsanSort call = {ksan::TypeOf<T>(), repeat, ksan::Address(dst), ksan::Address(scores),
                         ksan::Address(indices)};
  ksan_sort(&call);
}

template <typename T>
__aicore__ inline void vmrgsort4(__ubuf__ T* dst, __ubuf__ T* const* lists, uint8_t repeat,
                                 uint16_t length0, uint16_t length1, uint16_t length2,
                                 uint16_t length3, bool exhaustedSuspension, uint8_t validBits) {
  static_assert(ksan::kIsOneOf<T, half, float>, "vmrgsort4 takes half or float");
  KsanMerge call = {ksan::TypeOf<T>(),
                    repeat,
                    ksan::Address(dst),
                    {},
                    {length0, length1, length2, length3},
                    validBits,
                    exhaustedSuspension};
  for (int i = 0; i < 4; ++i) {
    if ((validBits >> i & 1) != 0) {
      call.lists[i] = ksan::Address(lists[i]);
    }
  }
  ksan_merge(&call);
}

// `lengths` has 16 bits for each list. `config` has the repeats in bits 0-7, the valid lists in
// bits 8-11, and in bit 12 whether to stop when a list runs out.
template <typename T>
__aicore__ inline void vmrgsort4(__ubuf__ T* dst, __ubuf__ T* const* lists, uint64_t lengths,
                                 uint64_t config) {
  vmrgsort4(dst, lists, config & 0xff, lengths & 0xffff, lengths >> 16 & 0xffff,
            lengths >> 32 & 0xffff, lengths >> 48, (config >> 12 & 1) != 0, config >> 8 & 0xf);
}

__aicore__ inline int64_t get_vms4_sr() { return ksan_get_merge_counts(); }
