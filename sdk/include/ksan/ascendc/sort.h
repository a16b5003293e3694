// Sort32 and MrgSort: (score, index) records of eight bytes, in order of falling score.
#pragma once

#include "ksan/abi/diagnostics.h"
#include "ksan/ascendc/tensor.h"
#include "ksan/intrinsics/sort.h"

namespace AscendC {

constexpr uint8_t MRG_SORT_ELEMENT_LEN = 4;

struct MrgSort4Info {
  __aicore__ MrgSort4Info() {}
  __aicore__ MrgSort4Info(const uint16_t lengths[MRG_SORT_ELEMENT_LEN], bool ifExhaustedSuspension,
                          uint16_t validBit, uint16_t repeatTimes)
      : elementLengths{lengths[0], lengths[1], lengths[2], lengths[3]},
        ifExhaustedSuspension(ifExhaustedSuspension),
        validBit(validBit),
        repeatTimes(static_cast<uint8_t>(repeatTimes)) {
    ksan::CheckRange("repeatTimes", repeatTimes, 0, UINT8_MAX);
  }

  uint16_t elementLengths[MRG_SORT_ELEMENT_LEN] = {};
  bool ifExhaustedSuspension = false;
  uint16_t validBit = 0;
  uint8_t repeatTimes = 1;
};

template <typename T>
struct MrgSortSrcList {
  __aicore__ MrgSortSrcList() {}
  __aicore__ MrgSortSrcList(const LocalTensor<T>& src1, const LocalTensor<T>& src2,
                            const LocalTensor<T>& src3, const LocalTensor<T>& src4)
      : src1(src1), src2(src2), src3(src3), src4(src4) {}

  LocalTensor<T> src1;
  LocalTensor<T> src2;
  LocalTensor<T> src3;
  LocalTensor<T> src4;
};

template <typename T>
__aicore__ inline void Sort32(const LocalTensor<T>& dst, const LocalTensor<T>& src0,
                              const LocalTensor<uint32_t>& src1, const int32_t repeatTime) {
  static_assert(ksan::kIsOneOf<PrimT<T>, half, float>, "Sort32 takes half or float");
  ksan::CheckRange("repeatTime", repeatTime, 0, UINT8_MAX);
  vbitsort(ksan::Ub(dst), ksan::Ub(src0), ksan::Ub(src1), static_cast<uint8_t>(repeatTime));
}

template <typename T>
__aicore__ inline void MrgSort(const LocalTensor<T>& dst, const MrgSortSrcList<T>& src,
                               const MrgSort4Info& params) {
  static_assert(ksan::kIsOneOf<PrimT<T>, half, float>, "MrgSort takes half or float");
  if (params.validBit != 3 && params.validBit != 7 && params.validBit != 15) {
    ksan_invalid_parameter("validBit is not 3, 7 or 15");
  }
  const LocalTensor<T>* const tensors[] = {&src.src1, &src.src2, &src.src3, &src.src4};
  const uint16_t* lengths = params.elementLengths;
  __ubuf__ PrimT<T>* lists[MRG_SORT_ELEMENT_LEN] = {};
  for (int i = 0; i < MRG_SORT_ELEMENT_LEN; ++i) {
    // The other tensors need not be bound.
    if ((params.validBit >> i & 1) != 0 && lengths[i] != 0) {
      ksan::CheckRange("elementLengths", lengths[i], 0, 4095);
      lists[i] = ksan::Ub(*tensors[i]);
    }
  }
  vmrgsort4(ksan::Ub(dst), lists, params.repeatTimes, lengths[0], lengths[1], lengths[2],
            lengths[3], params.ifExhaustedSuspension, params.validBit & 0xf);
}

// How many records the last MrgSort took from each list.
__aicore__ inline void GetMrgSortResult(uint16_t& mrgSortList1, uint16_t& mrgSortList2,
                                        uint16_t& mrgSortList3, uint16_t& mrgSortList4) {
  const uint64_t counts = get_vms4_sr();
  mrgSortList1 = static_cast<uint16_t>(counts);
  mrgSortList2 = static_cast<uint16_t>(counts >> 16);
  mrgSortList3 = static_cast<uint16_t>(counts >> 32);
  mrgSortList4 = static_cast<uint16_t>(counts >> 48);
}

template <typename T, bool isExhaustedSuspension = false>
__aicore__ inline void MrgSort(const LocalTensor<T>& dst, const MrgSortSrcList<T>& sortList,
                               const uint16_t elementCountList[MRG_SORT_ELEMENT_LEN],
                               uint32_t sortedNum[MRG_SORT_ELEMENT_LEN], uint16_t validBit,
                               const int32_t repeatTime) {
  ksan::CheckRange("repeatTime", repeatTime, 0, UINT8_MAX);
  MrgSort(dst, sortList,
          {elementCountList, isExhaustedSuspension, validBit, static_cast<uint8_t>(repeatTime)});
  if constexpr (isExhaustedSuspension) {
    const uint64_t counts = get_vms4_sr();
    for (int i = 0; i < MRG_SORT_ELEMENT_LEN; ++i) {
      sortedNum[i] = counts >> 16 * i & 0xffff;
    }
  }
}

}  // namespace AscendC
