// Sort, on the records of Sort32, and TopK.
#pragma once

#include "kernel_tiling/advanced_options.h"
#include "ksan/ascendc/advanced/call.h"
#include "ksan/ascendc/data_copy.h"
#include "ksan/ascendc/gather.h"
#include "ksan/ascendc/sort.h"

namespace AscendC {

// Both count elements of T.
template <typename T>
__aicore__ inline uint32_t GetSortLen(const uint32_t elemCount) {
  static_assert(ksan::kIsOneOf<T, half, float>, "sorted records hold half or float");
  return elemCount * (8 / sizeof(T));
}
template <typename T>
__aicore__ inline uint32_t GetSortOffset(const uint32_t elemOffset) {
  return GetSortLen<T>(elemOffset);
}

// This chip sorts scores as they are.
template <typename T>
__aicore__ inline void Concat(LocalTensor<T>& concat, const LocalTensor<T>& src,
                              const LocalTensor<T>& /*tmp*/, const int32_t /*repeatTime*/) {
  concat = src;
}

// Runs are merged four at a time, to and fro between dst and tmp.
template <typename T, bool isFullSort>
__aicore__ inline void Sort(const LocalTensor<T>& dst, const LocalTensor<T>& concat,
                            const LocalTensor<uint32_t>& index, const LocalTensor<T>& tmp,
                            const int32_t repeatTime) {
  if (!ksan::CheckRange("repeatTime", repeatTime, 0, UINT8_MAX)) {
    return;
  }
  Sort32(dst, concat, index, repeatTime);
  if (!isFullSort) {
    return;
  }
  const uint32_t total = 32 * repeatTime;
  const LocalTensor<T>* from = &dst;
  for (uint32_t run = 32; run < total; run *= MRG_SORT_ELEMENT_LEN) {
    const LocalTensor<T>* to = from == &dst ? &tmp : &dst;
    pipe_barrier(PIPE_V);
    for (uint32_t first = 0; first < total; first += MRG_SORT_ELEMENT_LEN * run) {
      __ubuf__ T* lists[MRG_SORT_ELEMENT_LEN] = {};
      uint16_t lengths[MRG_SORT_ELEMENT_LEN] = {};
      for (uint32_t i = 0, at = first; i < MRG_SORT_ELEMENT_LEN && at < total; ++i, at += run) {
        lists[i] = ksan::Ub(*from) + GetSortOffset<T>(at);
        lengths[i] = static_cast<uint16_t>(total - at < run ? total - at : run);
      }
      vmrgsort4(ksan::Ub(*to) + GetSortOffset<T>(first), lists, 1, lengths[0], lengths[1],
                lengths[2], lengths[3], false, 15);
    }
    from = to;
  }
  if (from != &dst) {
    pipe_barrier(PIPE_V);
    DataCopy(dst, tmp, GetSortLen<T>(total));
  }
  pipe_barrier(PIPE_V);
  if (total > 32) {
    ksan_spoil(tmp.GetPhyAddr(), GetSortLen<T>(total) * sizeof(T));
    pipe_barrier(PIPE_V);
  }
}

// A repeat splits 32 records.
template <typename T>
__aicore__ inline void Extract(const LocalTensor<T>& dstValue,
                               const LocalTensor<uint32_t>& dstIndex, const LocalTensor<T>& sorted,
                               const int32_t repeatTime) {
  static_assert(ksan::kIsOneOf<T, half, float>, "Extract takes half or float");
  if (!ksan::CheckRange("repeatTime", repeatTime, 0, UINT8_MAX)) {
    return;
  }
  constexpr uint8_t kFirstOfRecord = sizeof(T) == 2 ? 3 : 1;
  constexpr uint8_t kSecondWord = 2;
  const GatherMaskParams params(1, static_cast<uint16_t>(repeatTime), DEFAULT_REPEAT_STRIDE, 0);
  uint64_t kept = 0;
  GatherMask(dstValue, sorted, kFirstOfRecord, false, 0, params, kept);
  pipe_barrier(PIPE_V);
  GatherMask(dstIndex, sorted.template ReinterpretCast<uint32_t>(), kSecondWord, false, 0, params,
             kept);
}

struct TopKInfo {
  int32_t outter = 1;
  int32_t inner;
  int32_t n;
};

#define KSAN_TOP_K_OPTIONS                                                                 \
  typename T, bool isInitIndex = false, bool isHasfinish = false, bool isReuseSrc = false, \
                   TopKMode topkMode = TopKMode::TOPK_NORMAL

template <KSAN_TOP_K_OPTIONS>
__aicore__ inline void TopK(ksan::Ref<T> dstValue, ksan::Ref<int32_t> dstIndex, ksan::Ref<T> src,
                            ksan::Ref<int32_t> srcIndex, ksan::Ref<bool> finish,
                            ksan::Ref<uint8_t> tmp, const int32_t k, const TopkTiling& /*tiling*/,
                            const TopKInfo& topKInfo, const bool isLargest = true) {
  KSAN_REQUIRE_TYPE(TopK, T, KSAN_FLOATS);
  ksan::Series("TopK", dstValue, dstIndex, src, srcIndex, finish)
      .Without(3, !isInitIndex)
      .Without(4, !isHasfinish)
      .Rows(topKInfo.outter, topKInfo.inner, topKInfo.n)
      .Extents(k)
      .Flag(KSAN_SERIES_SMALLEST, !isLargest)
      .Flag(KSAN_SERIES_SMALL_ROWS, topkMode == TopKMode::TOPK_NSMALL)
      .Run(tmp);
}
template <KSAN_TOP_K_OPTIONS>
__aicore__ inline void TopK(ksan::Ref<T> dstValue, ksan::Ref<int32_t> dstIndex, ksan::Ref<T> src,
                            ksan::Ref<int32_t> srcIndex, ksan::Ref<bool> finish, const int32_t k,
                            const TopkTiling& tiling, const TopKInfo& topKInfo,
                            const bool isLargest = true) {
  TopK<T, isInitIndex, isHasfinish, isReuseSrc, topkMode>(
      dstValue, dstIndex, src, srcIndex, finish, ksan::FreeSpace(), k, tiling, topKInfo, isLargest);
}

#undef KSAN_TOP_K_OPTIONS

}  // namespace AscendC
