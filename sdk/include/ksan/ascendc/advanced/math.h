// The high-level functions of each element.
#pragma once

#include "ksan/ascendc/advanced/call.h"

namespace ksan {

// `second` is null for a function of one source, whose other argument is then `scalar`.
template <typename T>
__aicore__ inline void ApplyFunction(const char* name, KsanLaneOp op,
                                     const AscendC::LocalTensor<T>& dst,
                                     const AscendC::LocalTensor<T>& first,
                                     const AscendC::LocalTensor<T>* second, T scalar,
                                     uint32_t count) {
  const auto dense = [](const AscendC::LocalTensor<T>& tensor) {
    return KsanVectorOperand{Address(Ub(tensor)), 1, 8};
  };
  KsanElementwise call = {name, static_cast<uint8_t>(op), TypeOf<T>(), TypeOf<T>(),       1, 1,
                          0,    BitsOf(scalar),           dense(dst),  {dense(first), {}}};
  if (second != nullptr) {
    call.sources[call.source_count++] = dense(*second);
  }
  const VectorSeries series;
  const CountedMask counted(count);
  ksan_elementwise(&call);
}

}  // namespace ksan

namespace AscendC {

#define KSAN_REQUIRE_MODELLED(Name) \
  static_assert(ksan::kIsOneOf<T, half, float>, "ksan models " #Name " on half and float")

// The flags choose between ways to compute one result.
#define KSAN_MATH_CALL(Name, op)                                                                  \
  template <typename T, bool... kFlags>                                                           \
  __aicore__ inline void Name(const LocalTensor<T>& dstTensor, const LocalTensor<T>& srcTensor,   \
                              const uint32_t calCount) {                                          \
    KSAN_REQUIRE_MODELLED(Name);                                                                  \
    ksan::ApplyFunction<T>(#Name, op, dstTensor, srcTensor, nullptr, {}, calCount);               \
  }                                                                                               \
  template <typename T, bool... kFlags>                                                           \
  __aicore__ inline void Name(const LocalTensor<T>& dstTensor, const LocalTensor<T>& srcTensor) { \
    Name(dstTensor, srcTensor, srcTensor.GetSize());                                              \
  }                                                                                               \
  template <typename T, bool... kFlags>                                                           \
  __aicore__ inline void Name(const LocalTensor<T>& dstTensor, const LocalTensor<T>& srcTensor,   \
                              const LocalTensor<uint8_t>& sharedTmpBuffer,                        \
                              const uint32_t calCount) {                                          \
    ksan::UseAsScratch(sharedTmpBuffer, uint64_t{calCount} * sizeof(T));                          \
    Name(dstTensor, srcTensor, calCount);                                                         \
  }                                                                                               \
  template <typename T, bool... kFlags>                                                           \
  __aicore__ inline void Name(const LocalTensor<T>& dstTensor, const LocalTensor<T>& srcTensor,   \
                              const LocalTensor<uint8_t>& sharedTmpBuffer) {                      \
    Name(dstTensor, srcTensor, sharedTmpBuffer, srcTensor.GetSize());                             \
  }

KSAN_MATH_CALL(Ceil, KSAN_LANE_CEIL)
KSAN_MATH_CALL(Floor, KSAN_LANE_FLOOR)
KSAN_MATH_CALL(Trunc, KSAN_LANE_TRUNC)
KSAN_MATH_CALL(Log, KSAN_LANE_LN)
KSAN_MATH_CALL(Sin, KSAN_LANE_SIN)
KSAN_MATH_CALL(Cos, KSAN_LANE_COS)
KSAN_MATH_CALL(Atan, KSAN_LANE_ATAN)
KSAN_MATH_CALL(Tanh, KSAN_LANE_TANH)
KSAN_MATH_CALL(Erf, KSAN_LANE_ERF)
KSAN_MATH_CALL(Sigmoid, KSAN_LANE_SIGMOID)
KSAN_MATH_CALL(Gelu, KSAN_LANE_GELU)
KSAN_MATH_CALL(FasterGeluV2, KSAN_LANE_FASTER_GELU_V2)

// It has no work buffer but dst.
template <typename T, bool isReuseSource = false>
__aicore__ inline void Silu(const LocalTensor<T>& dstLocal, const LocalTensor<T>& srcLocal,
                            uint32_t dataSize) {
  KSAN_REQUIRE_MODELLED(Silu);
  if (dataSize != 0 && dstLocal.GetPhyAddr() == srcLocal.GetPhyAddr()) {
    ksan_invalid_parameter("dst overlaps src, and this call cannot work in place");
  }
  ksan::ApplyFunction<T>("Silu", KSAN_LANE_SILU, dstLocal, srcLocal, nullptr, {}, dataSize);
}

// `tensor` is the operand whose size stands for a missing count.
#define KSAN_POWER(Base, Exponent, tensor, ...)                                                   \
  template <typename T, bool isReuseSource = false>                                               \
  __aicore__ inline void Power(const LocalTensor<T>& dstTensor, const Base& src0,                 \
                               const Exponent& src1, uint32_t calCount) {                         \
    KSAN_REQUIRE_MODELLED(Power);                                                                 \
    ksan::ApplyFunction<T>("Power", __VA_ARGS__, calCount);                                       \
  }                                                                                               \
  template <typename T, bool isReuseSource = false>                                               \
  __aicore__ inline void Power(const LocalTensor<T>& dstTensor, const Base& src0,                 \
                               const Exponent& src1) {                                            \
    Power(dstTensor, src0, src1, (tensor).GetSize());                                             \
  }                                                                                               \
  template <typename T, bool isReuseSource = false>                                               \
  __aicore__ inline void Power(const LocalTensor<T>& dstTensor, const Base& src0,                 \
                               const Exponent& src1, const LocalTensor<uint8_t>& sharedTmpBuffer, \
                               uint32_t calCount) {                                               \
    ksan::UseAsScratch(sharedTmpBuffer, uint64_t{calCount} * sizeof(T));                          \
    Power(dstTensor, src0, src1, calCount);                                                       \
  }                                                                                               \
  template <typename T, bool isReuseSource = false>                                               \
  __aicore__ inline void Power(const LocalTensor<T>& dstTensor, const Base& src0,                 \
                               const Exponent& src1,                                              \
                               const LocalTensor<uint8_t>& sharedTmpBuffer) {                     \
    Power(dstTensor, src0, src1, sharedTmpBuffer, (tensor).GetSize());                            \
  }

KSAN_POWER(LocalTensor<T>, LocalTensor<T>, src0, KSAN_LANE_POWER, dstTensor, src0, &src1, {})
KSAN_POWER(LocalTensor<T>, T, src0, KSAN_LANE_POWER, dstTensor, src0, nullptr, src1)
KSAN_POWER(T, LocalTensor<T>, src1, KSAN_LANE_POWER_OF_SCALAR, dstTensor, src1, nullptr, src0)

#undef KSAN_POWER
#undef KSAN_MATH_CALL
#undef KSAN_REQUIRE_MODELLED

}  // namespace AscendC
