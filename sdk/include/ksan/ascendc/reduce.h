// Reductions that are one instruction: of each repeat, each block, or each pair of neighbours.
#pragma once

#include "ksan/ascendc/tensor.h"
#include "ksan/ascendc/vector_mask.h"
#include "ksan/intrinsics/reduce.h"

namespace AscendC {

enum class ReduceType { NONE = -1, SUM, MAX, MIN };

enum class ReduceOrder : uint8_t {
  ORDER_VALUE_INDEX = VALUE_INDEX,
  ORDER_INDEX_VALUE = INDEX_VALUE,
  ORDER_ONLY_VALUE = ONLY_VALUE,
  ORDER_ONLY_INDEX = ONLY_INDEX
};

}  // namespace AscendC

#define KSAN_REQUIRE_REDUCIBLE(name, T) \
  static_assert(ksan::kIsOneOf<T, half, float>, #name " takes half or float")

namespace ksan {

// Results in registers, and indices among values, are the low bits of an integer.
template <typename T>
__aicore__ inline T FromLowBits(uint64_t bits) {
  if constexpr (sizeof(T) == 2) {
    return __builtin_bit_cast(T, static_cast<uint16_t>(bits));
  } else {
    return __builtin_bit_cast(T, static_cast<uint32_t>(bits));
  }
}

enum class ReduceGroup { kRepeat, kBlock, kPair };

// Arguments outside their ranges are reported, and then cut to the instruction's fields.
template <ReduceGroup kGroup, AscendC::ReduceType kType, bool kSetMask, typename T, typename Mask>
__aicore__ inline void ReduceGroups(
    __ubuf__ T* dst, __ubuf__ T* src, Mask mask, int32_t repeat_time, int32_t dst_rep_stride,
    int32_t src_blk_stride, int32_t src_rep_stride,
    AscendC::ReduceOrder order = AscendC::ReduceOrder::ORDER_VALUE_INDEX) {
  using AscendC::ReduceType;
  CheckRange("repeatTime", repeat_time, 0, UINT8_MAX);
  CheckRange("dstRepStride", dst_rep_stride, 0, UINT16_MAX);
  CheckRange("srcBlkStride", src_blk_stride, 0, UINT16_MAX);
  CheckRange("srcRepStride", src_rep_stride, 0, UINT16_MAX);
  const auto repeats = static_cast<uint8_t>(repeat_time);
  const auto results = static_cast<uint16_t>(dst_rep_stride);
  const auto blocks = static_cast<uint16_t>(src_blk_stride);
  const auto rows = static_cast<uint16_t>(src_rep_stride);
  ApplyMask<T, kSetMask>(mask);
  if constexpr (kGroup == ReduceGroup::kPair) {
    vcpadd(dst, src, repeats, results, blocks, rows);
  } else if constexpr (kGroup == ReduceGroup::kBlock && kType == ReduceType::SUM) {
    vcgadd(dst, src, repeats, results, blocks, rows);
  } else if constexpr (kGroup == ReduceGroup::kBlock && kType == ReduceType::MAX) {
    vcgmax(dst, src, repeats, results, blocks, rows);
  } else if constexpr (kGroup == ReduceGroup::kBlock) {
    vcgmin(dst, src, repeats, results, blocks, rows);
  } else if constexpr (kType == ReduceType::SUM) {
    vcadd(dst, src, repeats, results, blocks, rows, false);
  } else {
    const auto given = static_cast<int32_t>(order);
    const Order_t layout = CheckRange("order", given, VALUE_INDEX, ONLY_INDEX)
                               ? static_cast<Order_t>(given)
                               : ONLY_INDEX;
    if constexpr (kType == ReduceType::MAX) {
      vcmax(dst, src, repeats, results, blocks, rows, layout);
    } else {
      vcmin(dst, src, repeats, results, blocks, rows, layout);
    }
  }
}

}  // namespace ksan

namespace AscendC {

// Each call exists for a number of lanes and for a bitmap.
#define KSAN_WITH_BOTH_MASKS(DEFINE, ...) \
  DEFINE(const int32_t, __VA_ARGS__) DEFINE(const uint64_t*, __VA_ARGS__)

#define KSAN_STRIDES \
  const int32_t dstRepStride, const int32_t srcBlkStride, const int32_t srcRepStride
#define KSAN_ORDER ReduceOrder order = ReduceOrder::ORDER_VALUE_INDEX

// In these three macros, the variable arguments are empty or declare `order`.
#define KSAN_REDUCE_BODY(name, group, type, ...)                                  \
  KSAN_REQUIRE_REDUCIBLE(name, PrimT<T>);                                         \
  ksan::ReduceGroups<ksan::ReduceGroup::group, type, isSetMask>(                  \
      ksan::Ub(dst), ksan::Ub(src), mask, repeatTime, dstRepStride, srcBlkStride, \
      srcRepStride __VA_OPT__(, order))

#define KSAN_REDUCE(Mask, name, group, ...)                                                        \
  template <ReduceType reduceType, typename T, typename U, bool isSetMask = true>                  \
  __aicore__ inline void name(const LocalTensor<T>& dst, const LocalTensor<U>& src, Mask mask,     \
                              const int32_t repeatTime, KSAN_STRIDES __VA_OPT__(, ) __VA_ARGS__) { \
    static_assert(ksan::kIsOneOf<PrimT<T>, PrimT<U>>, #name " takes operands of one type");        \
    static_assert(reduceType != ReduceType::NONE, #name " does not take ReduceType::NONE");        \
    static_assert(                                                                                 \
        ksan::ReduceGroup::group != ksan::ReduceGroup::kPair || reduceType == ReduceType::SUM,     \
        #name " takes only ReduceType::SUM");                                                      \
    KSAN_REDUCE_BODY(name, group, reduceType, __VA_ARGS__);                                        \
  }

#define KSAN_WHOLE_REDUCE(Mask, name, type, ...)                                                   \
  template <typename T, bool isSetMask = true>                                                     \
  __aicore__ inline void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, Mask mask,     \
                              const int32_t repeatTime, KSAN_STRIDES __VA_OPT__(, ) __VA_ARGS__) { \
    KSAN_REDUCE_BODY(name, kRepeat, ReduceType::type, __VA_ARGS__);                                \
  }

// These older names take the repeats before the mask.
#define KSAN_PART_REDUCE(Mask, name, group, type)                                   \
  template <typename T, bool isSetMask = true>                                      \
  __aicore__ inline void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, \
                              const int32_t repeatTime, Mask mask, KSAN_STRIDES) {  \
    KSAN_REDUCE_BODY(name, group, ReduceType::type);                                \
  }

KSAN_WITH_BOTH_MASKS(KSAN_REDUCE, ReduceRepeat, kRepeat, KSAN_ORDER)
KSAN_WITH_BOTH_MASKS(KSAN_REDUCE, ReduceDataBlock, kBlock)
KSAN_WITH_BOTH_MASKS(KSAN_REDUCE, ReducePairElem, kPair)
KSAN_WITH_BOTH_MASKS(KSAN_WHOLE_REDUCE, WholeReduceSum, SUM)
KSAN_WITH_BOTH_MASKS(KSAN_WHOLE_REDUCE, WholeReduceMax, MAX, KSAN_ORDER)
KSAN_WITH_BOTH_MASKS(KSAN_WHOLE_REDUCE, WholeReduceMin, MIN, KSAN_ORDER)
KSAN_WITH_BOTH_MASKS(KSAN_PART_REDUCE, BlockReduceSum, kBlock, SUM)
KSAN_WITH_BOTH_MASKS(KSAN_PART_REDUCE, BlockReduceMax, kBlock, MAX)
KSAN_WITH_BOTH_MASKS(KSAN_PART_REDUCE, BlockReduceMin, kBlock, MIN)
KSAN_WITH_BOTH_MASKS(KSAN_PART_REDUCE, PairReduceSum, kPair, SUM)

template <typename T, bool isSetMask = true>
__aicore__ inline void RepeatReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src,
                                       const int32_t repeatTime, const int32_t mask,
                                       const int32_t /*dstBlkStride*/, const int32_t srcBlkStride,
                                       const int32_t dstRepStride, const int32_t srcRepStride) {
  KSAN_REDUCE_BODY(RepeatReduceSum, kRepeat, ReduceType::SUM);
}

// The sum from the last ReduceSum with a count. Without T, its bits.
#define KSAN_GET_SUM(name)                                   \
  __aicore__ inline int64_t name() { return get_acc_val(); } \
  template <typename T>                                      \
  __aicore__ inline T name() {                               \
    KSAN_REQUIRE_REDUCIBLE(name, T);                         \
    return ksan::FromLowBits<T>(get_acc_val());              \
  }

// The last extremum over all repeats, and its index. A T holds the index's bits, not its value.
#define KSAN_GET_EXTREMUM(name)                                               \
  template <typename T>                                                       \
  __aicore__ inline void name(uint32_t& maxMinValue, uint32_t& maxMinIndex) { \
    KSAN_REQUIRE_REDUCIBLE(name, T);                                          \
    const uint64_t both = get_max_min_cnt();                                  \
    maxMinValue = static_cast<uint32_t>(both);                                \
    maxMinIndex = static_cast<uint32_t>(both >> 32);                          \
  }                                                                           \
  template <typename T>                                                       \
  __aicore__ inline void name(T& maxMinValue, T& maxMinIndex) {               \
    KSAN_REQUIRE_REDUCIBLE(name, T);                                          \
    const uint64_t both = get_max_min_cnt();                                  \
    maxMinValue = ksan::FromLowBits<T>(both);                                 \
    maxMinIndex = ksan::FromLowBits<T>(both >> 32);                           \
  }

KSAN_GET_SUM(GetReduceRepeatSumSpr)
KSAN_GET_SUM(GetAccVal)
KSAN_GET_EXTREMUM(GetReduceRepeatMaxMinSpr)
KSAN_GET_EXTREMUM(GetReduceMaxMinCount)

#undef KSAN_GET_EXTREMUM
#undef KSAN_GET_SUM
#undef KSAN_PART_REDUCE
#undef KSAN_WHOLE_REDUCE
#undef KSAN_REDUCE
#undef KSAN_REDUCE_BODY
#undef KSAN_ORDER
#undef KSAN_STRIDES

}  // namespace AscendC
