// ReduceSum, ReduceMax and ReduceMin: several instructions, in rounds that each leave one result a
// repeat in the work buffer. Kernels rely on what the rounds leave behind, so that is as on the
// device: the flags that order the caller, the final mask, and how much of the buffer is touched.
#pragma once

#include "ksan/ascendc/dav3510/reduce_all.h"
#include "ksan/ascendc/flags.h"
#include "ksan/ascendc/reduce.h"

namespace ksan {

template <typename T, AscendC::ReduceType kType>
class Reducer {
 public:
  __aicore__ Reducer(__ubuf__ T* dst, __ubuf__ T* work, bool with_index)
      : dst_(dst), work_(work), with_index_(with_index) {}

  template <typename Mask>
  __aicore__ void OfRepeats(__ubuf__ T* src, Mask mask, int32_t repeats, int32_t stride) const {
    if (!CheckRange("repeatTime", repeats, 0, INT32_MAX) ||
        !CheckRange("srcRepStride", stride, 0, UINT16_MAX) || repeats == 0 || IsEmpty(mask)) {
      return;
    }
    ApplyMask<T, true>(mask);
    if constexpr (KSAN_ARCH == 3510) {
      ReduceInVectorUnit<kType>(dst_, src, IsCounterMode() ? RepeatsOf(mask) : repeats, stride,
                                with_index_);
    } else if (with_index_ && repeats == 1) {
      Round(dst_, src, 1, stride);
    } else if constexpr (kIsSum) {
      Sum(src, repeats, stride);
    } else {
      Publish(Choose(src, repeats, stride));
    }
  }

  // dav-2201's counted sum needs no rounds, and does not come here.
  __aicore__ void OfCount(__ubuf__ T* src, int32_t count) const {
    if (!CheckCount(count)) {
      return;
    }
    if constexpr (KSAN_ARCH == 3510) {
      const CountedMask mask(count);
      return ReduceInVectorUnit<kType>(dst_, src, RepeatsOf(count), kPacked, with_index_);
    }
    const int32_t repeats = count / kLanes;
    const int32_t tail = count % kLanes;
    if (repeats == 0 || tail == 0) {
      OfRepeats(src, repeats == 0 ? tail : kLanes, repeats == 0 ? 1 : repeats, kPacked);
      return;
    }
    ApplyMask<T, true>(kLanes);
    const Result body = Choose(src, repeats, kPacked);
    Handshake<AscendC::HardEvent::S_V>();
    ApplyMask<T, true>(tail);
    const Result rest = Choose(src + (count - tail), 1, kPacked);
    // The vector unit has the last word, so that its register holds the extremum too.
    work_[0] = body.value;
    work_[1] = rest.value;
    Handshake<AscendC::HardEvent::S_V>();
    ApplyMask<T, true>(2);
    const Result winner = Choose(work_, 1, kPacked);
    Publish({winner.value, winner.index == 0 ? body.index : count - tail + rest.index});
  }

  // Leaves the work buffer alone.
  template <bool kSetMask>
  __aicore__ void SumOfCount(__ubuf__ T* src, int32_t count) const {
    if constexpr (KSAN_ARCH == 3510) {
      OfCount(src, count);
      return Handshake<AscendC::HardEvent::V_S>();
    }
    if (!CheckCount(count)) {
      return;
    }
    if constexpr (kSetMask) {
      const CountedMask mask(count);
      vcadd(dst_, src, 1, 1, 1, kPacked, true);
    } else {
      vcadd(dst_, src, 1, 1, 1, kPacked, true);
    }
    Handshake<AscendC::HardEvent::V_S>();
    Publish({FromLowBits<T>(get_acc_val()), 0});
  }

 private:
  static constexpr bool kIsSum = kType == AscendC::ReduceType::SUM;
  static constexpr int32_t kLanes = 256 / sizeof(T);
  static constexpr int32_t kPacked = 8;
  static constexpr int32_t kBlockLanes = kLanes / kPacked;
  // An extremum is always followed by its index.
  static constexpr int32_t kResultLanes = kIsSum ? 1 : 2;
  static constexpr int32_t kFanIn = kLanes / kResultLanes;

  struct Result {
    T value;
    uint32_t index;
  };

  __aicore__ static uint32_t RepeatsOf(uint32_t count) { return (count + kLanes - 1) / kLanes; }
  __aicore__ static uint32_t RepeatsOf(const uint64_t* count) { return RepeatsOf(*count); }

  __aicore__ static bool IsEmpty(int32_t lanes) { return lanes == 0; }
  __aicore__ static bool IsEmpty(const uint64_t* bits) {
    return bits[0] == 0 && (kLanes == 64 || bits[1] == 0);
  }

  // Whether there is anything to do.
  __aicore__ static bool CheckCount(int32_t count) {
    CheckRange("count", count, 0, ASC_UB_SIZE / sizeof(T));
    return count > 0;
  }

  __aicore__ static void Round(__ubuf__ T* to, __ubuf__ T* from, int32_t repeats, int32_t stride) {
    for (int64_t done = 0; done < repeats; done += UINT8_MAX) {
      const auto some =
          static_cast<uint8_t>(repeats - done < UINT8_MAX ? repeats - done : UINT8_MAX);
      __ubuf__ T* results = to + done * kResultLanes;
      __ubuf__ T* rows = from + done * stride * kBlockLanes;
      if (done != 0) {
        AscendC::PipeBarrier<PIPE_V>();  // The work buffer may be the source.
      }
      if constexpr (kIsSum) {
        vcadd(results, rows, some, 1, 1, stride, false);
      } else if constexpr (kType == AscendC::ReduceType::MAX) {
        vcmax(results, rows, some, 1, 1, stride, VALUE_INDEX);
      } else {
        vcmin(results, rows, some, 1, 1, stride, VALUE_INDEX);
      }
    }
  }

  __aicore__ void Sum(__ubuf__ T* src, int32_t repeats, int32_t stride) const {
    Round(work_, src, repeats, stride);
    if (repeats > 1) {
      AscendC::PipeBarrier<PIPE_V>();
      set_mask_count();
      set_vector_mask(0, repeats);
      Round(work_, work_, 1, kPacked);
      set_mask_norm();
      AscendC::PipeBarrier<PIPE_V>();
    }
    if (repeats > kLanes) {
      ApplyMask<T, true>((repeats - 1) / kLanes + 1);
      Round(dst_, work_, 1, kPacked);
    } else {
      Handshake<AscendC::HardEvent::V_S>();
      Publish({work_[0], 0});
    }
  }

  // Reduces the values of `count` (value, index) pairs, in `repeats` repeats.
  __aicore__ static void RoundOfPairs(__ubuf__ T* to, __ubuf__ T* from, int32_t count,
                                      int32_t repeats) {
    constexpr uint64_t kEven = 0x5555555555555555;
    AscendC::PipeBarrier<PIPE_V>();
    set_vector_mask(count > 32 ? kEven >> (128 - 2 * count) : 0,
                    count < 32 ? kEven >> (64 - 2 * count) : kEven);
    Round(to, from, repeats, kPacked);
  }

  // Returns how many pairs are left.
  __aicore__ static int32_t NextRound(__ubuf__ T* to, __ubuf__ T* from, int32_t pairs) {
    const int32_t full = pairs / kFanIn;
    if (full != 0) {
      RoundOfPairs(to, from, kFanIn, full);
    }
    if (pairs % kFanIn == 0) {
      return full;
    }
    RoundOfPairs(to + full * kResultLanes, from + full * kLanes, pairs % kFanIn, 1);
    return full + 1;
  }

  __aicore__ static uint32_t IndexOf(__ubuf__ T* pairs, uint32_t pair) {
    if constexpr (sizeof(T) == 2) {
      return reinterpret_cast<__ubuf__ uint16_t*>(pairs)[2 * pair + 1];
    } else {
      return reinterpret_cast<__ubuf__ uint32_t*>(pairs)[2 * pair + 1];
    }
  }

  __aicore__ Result Choose(__ubuf__ T* src, int32_t repeats, int32_t stride) const {
    Round(work_, src, repeats, stride);
    // An index is traced back through every round, so each then keeps its own part of the buffer.
    __ubuf__ T* rounds[8] = {work_};
    int32_t last = 0;
    for (int32_t pairs = repeats; pairs > 1; ++last) {
      const int32_t blocks = with_index_ ? (pairs - 1) / (kBlockLanes / kResultLanes) + 1 : 0;
      rounds[last + 1] = rounds[last] + blocks * kBlockLanes;
      pairs = NextRound(rounds[last + 1], rounds[last], pairs);
    }
    if (!with_index_ && last == 1) {
      RoundOfPairs(work_, work_, 1, 1);  // For the mask that it leaves.
    }
    Handshake<AscendC::HardEvent::V_S>();
    if (!with_index_) {
      return {work_[0], 0};
    }
    uint32_t pair = 0;
    for (int32_t round = last; round > 0; --round) {
      pair = pair * kFanIn + IndexOf(rounds[round], pair) / kResultLanes;
    }
    return {rounds[last][0], pair * stride * kBlockLanes + IndexOf(work_, pair)};
  }

  __aicore__ void Publish(const Result& result) const {
    dst_[0] = result.value;
    if (with_index_) {
      dst_[1] = FromLowBits<T>(result.index);
    }
    Handshake<AscendC::HardEvent::S_V>();
    Handshake<AscendC::HardEvent::S_MTE3>();
  }

  __ubuf__ T* dst_;
  __ubuf__ T* work_;
  bool with_index_;
};

}  // namespace ksan

namespace AscendC {

#define KSAN_OPERANDS \
  const LocalTensor<T>&dst, const LocalTensor<T>&src, const LocalTensor<T>&sharedTmpBuffer
#define KSAN_REDUCER(name, type, with_index) \
  KSAN_REQUIRE_REDUCIBLE(name, PrimT<T>);    \
  ksan::Reducer<PrimT<T>, ReduceType::type>(ksan::Ub(dst), ksan::Ub(sharedTmpBuffer), with_index)

#define KSAN_OF_REPEATS(Mask, name, type, with_index, ...)                                         \
  template <typename T>                                                                            \
  __aicore__ inline void name(KSAN_OPERANDS, Mask mask, const int32_t repeatTime,                  \
                              const int32_t srcRepStride __VA_OPT__(, ) __VA_ARGS__) {             \
    KSAN_REDUCER(name, type, with_index).OfRepeats(ksan::Ub(src), mask, repeatTime, srcRepStride); \
  }

KSAN_WITH_BOTH_MASKS(KSAN_OF_REPEATS, ReduceSum, SUM, false)
KSAN_WITH_BOTH_MASKS(KSAN_OF_REPEATS, ReduceMax, MAX, calIndex, bool calIndex = false)
KSAN_WITH_BOTH_MASKS(KSAN_OF_REPEATS, ReduceMin, MIN, calIndex, bool calIndex = false)

template <typename T, bool isSetMask = true>
__aicore__ inline void ReduceSum(KSAN_OPERANDS, const int32_t count) {
  KSAN_REDUCER(ReduceSum, SUM, false).template SumOfCount<isSetMask>(ksan::Ub(src), count);
}

template <typename T>
__aicore__ inline void ReduceMax(KSAN_OPERANDS, const int32_t count, bool calIndex = false) {
  KSAN_REDUCER(ReduceMax, MAX, calIndex).OfCount(ksan::Ub(src), count);
}

template <typename T>
__aicore__ inline void ReduceMin(KSAN_OPERANDS, const int32_t count, bool calIndex = false) {
  KSAN_REDUCER(ReduceMin, MIN, calIndex).OfCount(ksan::Ub(src), count);
}

#undef KSAN_OF_REPEATS
#undef KSAN_REDUCER
#undef KSAN_OPERANDS

}  // namespace AscendC
