// Comparisons, which give one bit for each lane.
#pragma once

#include "ksan/abi/diagnostics.h"
#include "ksan/ascendc/vector_forms.h"
#include "ksan/intrinsics/compare.h"

namespace AscendC {
enum class CMPMODE : uint8_t { LT, GT, EQ, LE, GE, NE };
}  // namespace AscendC

namespace ksan {

// Defines stem<T>(mode, arguments...), which calls the intrinsic for `mode`.
#define KSAN_BY_MODE(stem)                                                     \
  template <typename T, typename... Arguments>                                 \
  __aicore__ inline void stem(AscendC::CMPMODE mode, Arguments... arguments) { \
    using AscendC::CMPMODE;                                                    \
    if (mode == CMPMODE::EQ) {                                                 \
      stem##_eq(arguments...);                                                 \
    } else if constexpr (!kIsOneOf<T, KSAN_ORDERED_TYPES>) {                   \
      ksan_invalid_parameter("int32_t can be compared only with CMPMODE::EQ"); \
    } else if (mode == CMPMODE::LT) {                                          \
      stem##_lt(arguments...);                                                 \
    } else if (mode == CMPMODE::GT) {                                          \
      stem##_gt(arguments...);                                                 \
    } else if (mode == CMPMODE::LE) {                                          \
      stem##_le(arguments...);                                                 \
    } else if (mode == CMPMODE::GE) {                                          \
      stem##_ge(arguments...);                                                 \
    } else if (CheckRange("cmpMode", static_cast<int>(mode), 0, 5)) {          \
      stem##_ne(arguments...);                                                 \
    }                                                                          \
  }
KSAN_BY_MODE(vcmp)
KSAN_BY_MODE(vcmpv)
KSAN_BY_MODE(vcmpvs)
#undef KSAN_BY_MODE

// dav-2201's comparisons ignore the mask, so a count is cut into instructions of whole repeats.
// Calls compare(first element, repeats) for each.
template <typename T, typename Compare>
__aicore__ inline void CompareInSteps(uint32_t count, Compare compare) {
  constexpr uint32_t kLanes = 256 / sizeof(T);
  // The most repeats after which the bits still start on a block.
  constexpr uint32_t kStep = 252;
  if constexpr (KSAN_ARCH == 3510) {
    const CountedMask counted(count);
    return compare(0, 1);
  }
  if (!CheckRange("count", static_cast<int32_t>(count), 0, INT32_MAX)) {
    return;
  }
  if (count % kLanes != 0) {
    ksan_invalid_parameter(
        "count does not cover a multiple of 256 bytes; the rest is not compared");
  }
  for (uint32_t done = 0, repeats = count / kLanes; done < repeats; done += kStep) {
    compare(done * kLanes, static_cast<uint8_t>(repeats - done < kStep ? repeats - done : kStep));
  }
}

}  // namespace ksan

namespace AscendC {

template <typename T, typename U, bool isSetMask = true>
__aicore__ inline void Compare(const LocalTensor<U>& dst, const LocalTensor<T>& src0,
                               const LocalTensor<T>& src1, CMPMODE cmpMode, ksan::AnyMask mask,
                               uint8_t repeatTime, const BinaryRepeatParams& repeatParams) {
  KSAN_REQUIRE_TYPE(Compare, PrimT<T>, KSAN_EQUATED_TYPES);
  KSAN_REQUIRE_TYPE(the dst of Compare, PrimT<U>, int8_t, uint8_t);
  mask.Apply<isSetMask && KSAN_ARCH == 3510, PrimT<T>>();
  ksan::vcmpv<PrimT<T>>(cmpMode, reinterpret_cast<__ubuf__ uint8_t*>(ksan::Ub(dst)), ksan::Ub(src0),
                        ksan::Ub(src1), KSAN_BINARY_REPEATS);
}

template <typename T, typename U>
__aicore__ inline void Compare(const LocalTensor<U>& dst, const LocalTensor<T>& src0,
                               const LocalTensor<T>& src1, CMPMODE cmpMode, uint32_t count) {
  ksan::CompareInSteps<PrimT<T>>(count, [&](uint32_t first, uint8_t repeats) {
    Compare<T, U, false>(dst[first / 8], src0[first], src1[first], cmpMode, MASK_PLACEHOLDER,
                         repeats, {});
  });
}

// Into the compare-mask register.
template <typename T, bool isSetMask = true>
__aicore__ inline void Compare(const LocalTensor<T>& src0, const LocalTensor<T>& src1,
                               CMPMODE cmpMode, ksan::AnyMask mask,
                               const BinaryRepeatParams& repeatParams) {
  KSAN_REQUIRE_TYPE(Compare into the register, PrimT<T>, KSAN_ORDERED_TYPES);
  constexpr uint8_t repeatTime = 1;
  mask.Apply<isSetMask, PrimT<T>>();
  ksan::vcmp<PrimT<T>>(cmpMode, ksan::Ub(src0), ksan::Ub(src1), KSAN_BINARY_REPEATS);
}

// NOLINTBEGIN(bugprone-macro-parentheses): Name is a template.
#define KSAN_COMPARE_SCALAR_CALL(Name)                                                      \
  template <typename T, typename U, bool isSetMask = true>                                  \
  __aicore__ inline void Name(const LocalTensor<U>& dst, const LocalTensor<T>& src0,        \
                              ksan::Scalar<PrimT<T>> src1Scalar, CMPMODE cmpMode,           \
                              ksan::AnyMask mask, uint8_t repeatTime,                       \
                              const UnaryRepeatParams& repeatParams) {                      \
    KSAN_REQUIRE_TYPE(Name, PrimT<T>, KSAN_EQUATED_TYPES);                                  \
    KSAN_REQUIRE_TYPE(the dst of Name, PrimT<U>, uint8_t);                                  \
    mask.Apply<isSetMask && KSAN_ARCH == 3510, PrimT<T>>();                                 \
    ksan::vcmpvs<PrimT<T>>(cmpMode, ksan::Ub(dst), ksan::Ub(src0), src1Scalar,              \
                           KSAN_UNARY_REPEATS);                                             \
  }                                                                                         \
  template <typename T, typename U>                                                         \
  __aicore__ inline void Name(const LocalTensor<U>& dst, const LocalTensor<T>& src0,        \
                              ksan::Scalar<PrimT<T>> src1Scalar, CMPMODE cmpMode,           \
                              uint32_t count) {                                             \
    ksan::CompareInSteps<PrimT<T>>(count, [&](uint32_t first, uint8_t repeats) {            \
      Name<T, U, false>(dst[first / 8], src0[first], src1Scalar, cmpMode, MASK_PLACEHOLDER, \
                        repeats, {});                                                       \
    });                                                                                     \
  }
// NOLINTEND(bugprone-macro-parentheses)

KSAN_COMPARE_SCALAR_CALL(Compares)
KSAN_COMPARE_SCALAR_CALL(CompareScalar)
#undef KSAN_COMPARE_SCALAR_CALL

template <typename T>
__aicore__ inline void GetCmpMask(const LocalTensor<T>& dst) {
  static_assert(sizeof(PrimT<T>) <= 4, "GetCmpMask takes types of up to 32 bits");
  get_cmpmask(ksan::Ub(dst));
}

template <typename T>
__aicore__ inline void SetCmpMask(const LocalTensor<T>& src) {
  set_cmpmask(ksan::Ub(src));
}

}  // namespace AscendC
