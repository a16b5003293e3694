// The Matmul of a mixed kernel. Vector cores call it, and the block's cube core does the work:
// as their server, or with enableMixDualMaster by running the same code.
#pragma once

#include "ksan/ascendc/cross_core.h"
#include "ksan/ascendc/matmul/settings.h"

namespace ksan::matmul {

__aicore__ constexpr Role RoleInMixedKernel(const MatmulConfig& config) {
  if (g_coreType == AscendC::AIC) {
    return config.enableMixDualMaster ? Role::kEngine : Role::kIdle;
  }
  return config.enableMixDualMaster ? Role::kIdle : Role::kClient;
}

}  // namespace ksan::matmul

namespace AscendC {

template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE = C_TYPE,
          const auto& MM_CFG = CFG_NORM, class MM_CB = MatmulCallBackFunc<>,
          MATMUL_POLICY_DEFAULT_OF(MatmulPolicy)>
class MatmulClient
    : public MatmulSettings<ksan::matmul::Description<A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE, MM_CFG,
                                                      MM_CB, MATMUL_POLICY>,
                            ksan::matmul::RoleInMixedKernel(ToMatmulConfig(MM_CFG))> {
  using DstT = typename C_TYPE::T;
  static constexpr MatmulConfig kConfig = ToMatmulConfig(MM_CFG);
  static constexpr bool kIsClient =
      ksan::matmul::RoleInMixedKernel(kConfig) == ksan::matmul::Role::kClient;

 public:
  __aicore__ constexpr MatmulClient() {
  }  // Not defaulted, so that const objects need no initialiser.

  // For REGIST_MATMUL_OBJ.
  __aicore__ void KsanRegister(uint32_t object, const TCubeTiling* cubeTiling) {
    using Description = typename MatmulClient::KsanDescription;
    object_ = object;
    this->subblock_ = get_subblockid();
    if constexpr (kIsClient) {
      const KsanMatmulType type = Description::Type();
      const KsanMatmulTiling tiling =
          ksan::matmul::DescribeTiling(Description::Complete(cubeTiling));
      this->handle_ = ksan_matmul_client(&type, &tiling, object);
    } else if (cubeTiling != nullptr || Description::kHasConstantTiling) {
      this->Init(cubeTiling);
    }
  }

  template <bool sync = true>
  __aicore__ bool Iterate(bool enPartialSum = false) {
    static_assert(kConfig.scheduleType != ScheduleType::OUTER_PRODUCT,
                  "ksan models ScheduleType::OUTER_PRODUCT for IterateAll and IterateBatch alone");
    KsanMatmulCall call = {};
    call.adds_to_l0c = enPartialSum;
    call.is_asynchronous = !sync;
    return Allows<ITERATE_MODE_NORMAL>() &&
           ksan_matmul_iterate(this->handle_, &this->inputs_, &call) != 0;
  }

  template <bool sync = true>
  __aicore__ void GetTensorC(const GlobalTensor<DstT>& gm, uint8_t enAtomic = 0,
                             bool enSequentialWrite = false) {
    Get<sync>(ksan::matmul::CallOn(gm, enAtomic, enSequentialWrite));
  }
  template <bool sync = true, bool doPad = false>
  __aicore__ void GetTensorC(const LocalTensor<DstT>& c, uint8_t enAtomic = 0,
                             bool enSequentialWrite = false, uint32_t /*height*/ = 0,
                             uint32_t /*width*/ = 0, uint32_t /*srcGap*/ = 0,
                             uint32_t /*dstGap*/ = 0) {
    static_assert(!doPad, "ksan does not model GetTensorC's doPad, which is deprecated");
    Get<sync>(CallInto(c, enAtomic, enSequentialWrite));
  }
  template <bool sync = true>
  __aicore__ void GetTensorC(const GlobalTensor<DstT>& gm, const LocalTensor<DstT>& co2Local,
                             uint8_t enAtomic = 0, bool enSequentialWrite = false) {
    KsanMatmulCall call = ksan::matmul::CallOn(gm, enAtomic, enSequentialWrite);
    call.c.local = co2Local.view();
    Get<sync>(call);
  }
  template <bool sync = true>
  __aicore__ GlobalTensor<DstT> GetTensorC(uint8_t /*enAtomic*/ = 0,
                                           bool /*enSequentialWrite*/ = false) {
    return Fetch({});
  }
  __aicore__ void AsyncGetTensorC(const LocalTensor<DstT>& c) { Fetch(CallInto(c, 0, false)); }
  __aicore__ void WaitGetTensorC() { ksan::Handshake<HardEvent::MTE2_V>(); }

  template <bool sync = true>
  __aicore__ void IterateAll(const GlobalTensor<DstT>& gm, uint8_t enAtomic = 0,
                             bool enSequentialWrite = false, bool waitIterateAll = false,
                             bool fakeMsg = false) {
    this->Require(!kConfig.isPartialOutput, "IterateAll cannot be used with isPartialOutput");
    this->Require(!fakeMsg || A_TYPE::ibShare || B_TYPE::ibShare, "fakeMsg needs an IBSHARE input");
    KsanMatmulCall call = ksan::matmul::CallOn(gm, enAtomic, enSequentialWrite);
    call.is_asynchronous = !sync;
    call.will_wait = waitIterateAll;
    call.is_fake = fakeMsg;
    if constexpr (kConfig.enableMixDualMaster) {
      IterateAllInStep(call);
    } else if (Allows<ITERATE_MODE_ALL>()) {
      ksan_matmul_iterate_all(this->handle_, &this->inputs_, &call);
    }
  }
  template <bool sync = true>
  __aicore__ void IterateAll(const LocalTensor<DstT>& ubCmatrix, uint8_t enAtomic = 0) {
    static_assert(sync, "IterateAll into a LocalTensor cannot be asynchronous");
    const KsanMatmulCall call = CallInto(ubCmatrix, enAtomic, false);
    if (Allows<ITERATE_MODE_ALL>()) {
      ksan_matmul_iterate_all(this->handle_, &this->inputs_, &call);
    }
  }
  __aicore__ void WaitIterateAll() {
    if constexpr (kIsClient) {
      ksan_matmul_wait(this->handle_);
    } else if constexpr (g_coreType != AIC) {
      CrossCoreWaitFlag(object_);
    }
  }

  template <bool sync = true, bool waitIterateBatch = false>
  __aicore__ void IterateBatch(const GlobalTensor<DstT>& gm, uint32_t batchA, uint32_t batchB,
                               bool enSequentialWrite, uint32_t matrixStrideA = 0,
                               uint32_t matrixStrideB = 0, uint32_t /*matrixStrideC*/ = 0,
                               bool enPartialSum = false, uint8_t enAtomic = 0) {
    Batch<ITERATE_MODE_BATCH>({ksan::matmul::CallOn(gm, enAtomic, false).c, enAtomic,
                               enSequentialWrite, enPartialSum, !sync, waitIterateBatch, 0, batchA,
                               batchB, matrixStrideA, matrixStrideB});
  }
  template <bool sync = true>
  __aicore__ void IterateBatch(const LocalTensor<DstT>& ubCmatrix, uint32_t batchA, uint32_t batchB,
                               bool enSequentialWrite, uint32_t matrixStrideA = 0,
                               uint32_t matrixStrideB = 0, uint32_t /*matrixStrideC*/ = 0,
                               bool enPartialSum = false, uint8_t enAtomic = 0) {
    static_assert(sync, "IterateBatch into a LocalTensor cannot be asynchronous");
    Batch<ITERATE_MODE_BATCH>({CallInto(ubCmatrix, enAtomic, false).c, 0, enSequentialWrite,
                               enPartialSum, 0, 0, 0, batchA, batchB, matrixStrideA,
                               matrixStrideB});
  }
  template <bool sync = true, bool waitIterateBatch = false>
  __aicore__ void IterateNBatch(uint32_t batchLoop, uint32_t batchA, uint32_t batchB,
                                bool enSequentialWrite, uint32_t matrixStrideA = 0,
                                uint32_t matrixStrideB = 0, uint32_t /*matrixStrideC*/ = 0) {
    this->Require(kConfig.isNBatch, "IterateNBatch needs isNBatch in the MatmulConfig");
    if (ksan::CheckRange("batchLoop", batchLoop, 1, UINT32_MAX)) {
      Batch<ITERATE_MODE_N_BATCH>({{},
                                   0,
                                   enSequentialWrite,
                                   0,
                                   !sync,
                                   waitIterateBatch,
                                   0,
                                   batchA,
                                   batchB,
                                   matrixStrideA,
                                   matrixStrideB,
                                   batchLoop});
    }
  }
  __aicore__ void WaitIterateBatch() { WaitIterateAll(); }

  template <bool sync = true>
  __aicore__ GlobalTensor<DstT> GetBatchTensorC(uint32_t /*batchA*/, uint32_t /*batchB*/,
                                                bool /*enSequentialWrite*/ = false) {
    return Fetch({});
  }
  template <bool sync = true>
  __aicore__ void GetBatchTensorC(const LocalTensor<DstT>& c, uint32_t /*batchA*/,
                                  uint32_t /*batchB*/, bool /*enSequentialWrite*/ = false) {
    AsyncGetTensorC(c);
    WaitGetTensorC();
  }
  template <bool sync = true, typename... Arguments>
  __aicore__ auto GetBatchC(const Arguments&... arguments) {
    return GetBatchTensorC<sync>(arguments...);
  }

 private:
  // Whether to make a call that only a client has.
  template <uint8_t kMode>
  __aicore__ bool Allows() const {
    static_assert(!kConfig.enableMixDualMaster,
                  "with enableMixDualMaster, a Matmul has only IterateAll into a GlobalTensor");
    this->Require((kConfig.iterateMode & kMode) != 0,
                  "the MatmulConfig's iterateMode rules this out");
    return kIsClient;
  }

  __aicore__ KsanMatmulCall CallInto(const LocalTensor<DstT>& c, uint8_t atomic,
                                     bool is_sequential) {
    this->Require(atomic == 0, "enAtomic needs a C in GM");
    return ksan::matmul::CallOn(c, 0, is_sequential);
  }

  template <bool sync>
  __aicore__ void Get(KsanMatmulCall call) {
    static_assert(kConfig.enableGetTensorC,
                  "GetTensorC needs enableGetTensorC in the MatmulConfig");
    call.is_asynchronous = !sync;
    if (Allows<ITERATE_MODE_DEFAULT>()) {
      ksan_matmul_get(this->handle_, &this->inputs_, &call);
    }
  }

  __aicore__ GlobalTensor<DstT> Fetch(const KsanMatmulCall& call) {
    GlobalTensor<DstT> result;
    if (uint64_t elements = 0; Allows<ITERATE_MODE_DEFAULT>()) {
      const uint64_t address = ksan_matmul_fetch(this->handle_, &call, &elements);
      result.SetGlobalBuffer(reinterpret_cast<__gm__ DstT*>(address), elements);
    }
    return result;
  }

  template <uint8_t kMode>
  __aicore__ void Batch(const KsanMatmulCall& call) {
    static_assert(A_TYPE::layout != LayoutMode::NONE, "a batch needs a LayoutMode");
    if (Allows<kMode>()) {
      ksan_matmul_iterate_batch(this->handle_, &this->inputs_, &call);
    }
  }

  // The cube core starts once all its vector cores have come this far.
  __aicore__ void IterateAllInStep(const KsanMatmulCall& call) {
    if constexpr (g_coreType == AIC) {
      CrossCoreWaitFlag(KSAN_MATMUL_READY_FLAG);
      ksan_matmul_iterate_all(this->handle_, &this->inputs_, &call);
      if (call.is_asynchronous == 0 || call.will_wait != 0) {
        NotifyEvent<PIPE_FIX>(object_);
      }
      this->End();
    } else {
      NotifyEvent<PIPE_MTE3>(KSAN_MATMUL_READY_FLAG);
      if (call.is_asynchronous == 0) {
        WaitIterateAll();
      }
    }
  }

  uint16_t object_ = 0;
};

}  // namespace AscendC
