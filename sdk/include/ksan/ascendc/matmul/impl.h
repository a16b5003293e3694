// The Matmul that a cube core's own code calls.
#pragma once

#include "ksan/ascendc/matmul/settings.h"

namespace AscendC {

template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE = C_TYPE,
          const auto& MM_CFG = CFG_NORM, class MM_CB = MatmulCallBackFunc<>,
          MATMUL_POLICY_DEFAULT_OF(MatmulPolicy)>
class MatmulImpl
    : public MatmulSettings<ksan::matmul::Description<A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE, MM_CFG,
                                                      MM_CB, MATMUL_POLICY>,
                            g_coreType == AIC ? ksan::matmul::Role::kEngine
                                              : ksan::matmul::Role::kIdle> {
  using DstT = typename C_TYPE::T;
  static constexpr MatmulConfig kConfig = ToMatmulConfig(MM_CFG);
  static constexpr bool kIsInL0C = ksan::SpaceOf(C_TYPE::pos) == KSAN_L0C;

 public:
  __aicore__ constexpr MatmulImpl() {}  // Not defaulted, so that const objects need no initialiser.

  template <bool sync = true>
  __aicore__ bool Iterate(bool enPartialSum = false) {
    static_assert(!kIsInL0C, "with a C in CO1, Iterate takes the tensor to compute into");
    return IterateInto({}, enPartialSum);
  }
  template <bool sync = true, typename T>
  __aicore__ bool Iterate(bool enPartialSum, const LocalTensor<T>& localCmatrix) {
    return IterateInto(ksan::matmul::OperandOf(localCmatrix), enPartialSum);
  }

  template <bool sync = true>
  __aicore__ void GetTensorC(const GlobalTensor<DstT>& gm, uint8_t enAtomic = 0,
                             bool enSequentialWrite = false) {
    Run(ksan_matmul_get, ksan::matmul::CallOn(gm, enAtomic, enSequentialWrite));
  }
  template <bool sync = true>
  __aicore__ void GetTensorC(const LocalTensor<DstT>& co2Local, uint8_t /*enAtomic*/ = 0,
                             bool enSequentialWrite = false) {
    Run(ksan_matmul_get, ksan::matmul::CallOn(co2Local, 0, enSequentialWrite));
  }

  template <bool sync = true>
  __aicore__ void IterateAll(const GlobalTensor<DstT>& gm, uint8_t enAtomic = 0,
                             bool enSequentialWrite = false, bool /*waitIterateAll*/ = false,
                             bool /*fakeMsg*/ = false) {
    this->Require(!kConfig.isPartialOutput, "IterateAll cannot be used with isPartialOutput");
    Run(ksan_matmul_iterate_all, ksan::matmul::CallOn(gm, enAtomic, enSequentialWrite));
  }
  template <bool sync = true>
  __aicore__ void IterateAll(const LocalTensor<DstT>& ubCmatrix, uint8_t /*enAtomic*/ = 0) {
    Run(ksan_matmul_iterate_all, ksan::matmul::CallOn(ubCmatrix, 0, false));
  }

  __aicore__ void SetBatchNum(int32_t batchA, int32_t batchB) {
    batch_a_ = batchA;
    batch_b_ = batchB;
  }
  template <template <typename> class Tensor>
  __aicore__ void IterateBatch(const Tensor<DstT>& c, bool enPartialSum, uint8_t enAtomic,
                               bool enSequentialWrite, uint32_t matrixStrideA = 0,
                               uint32_t matrixStrideB = 0, uint32_t /*matrixStrideC*/ = 0) {
    static_assert(A_TYPE::layout != LayoutMode::NONE, "IterateBatch needs a LayoutMode");
    KsanMatmulCall call = ksan::matmul::CallOn(c, enAtomic, enSequentialWrite);
    call.adds_to_l0c = enPartialSum;
    call.batch_a = batch_a_;
    call.batch_b = batch_b_;
    call.stride_a = matrixStrideA;
    call.stride_b = matrixStrideB;
    Run(ksan_matmul_iterate_batch, call);
  }

 private:
  __aicore__ static bool IsOnCubeCore() {
    if constexpr (g_coreType != AIC) {
      ksan_invalid_parameter(
          "this Matmul computes on a cube core, and a vector core calls it; put the call under "
          "ASCEND_IS_AIC");
    }
    return g_coreType == AIC;
  }

  __aicore__ bool IterateInto(const KsanMatmulOperand& sums, bool adds) {
    static_assert(kConfig.scheduleType != ScheduleType::OUTER_PRODUCT,
                  "ksan models ScheduleType::OUTER_PRODUCT for IterateAll and IterateBatch alone");
    KsanMatmulCall call = {sums};
    call.adds_to_l0c = adds;
    return IsOnCubeCore() && ksan_matmul_iterate(this->handle_, &this->inputs_, &call) != 0;
  }

  __aicore__ void Run(decltype(ksan_matmul_get)* step, const KsanMatmulCall& call) {
    if (call.c.place == KSAN_LOCAL_OPERAND &&
        call.c.local.space != (kIsInL0C ? KSAN_L0C : KSAN_L1)) {
      ksan_invalid_parameter("on a cube core, C goes to GM, to L1, or to CO1 if its type says so");
    } else if (IsOnCubeCore()) {
      step(this->handle_, &this->inputs_, &call);
    }
  }

  uint32_t batch_a_ = 0;
  uint32_t batch_b_ = 0;
};

}  // namespace AscendC
