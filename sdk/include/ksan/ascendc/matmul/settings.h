// The calls that set a Matmul up, which are alike on both types of core.
#pragma once

#include "ksan/ascendc/matmul/description.h"
#include "ksan/ascendc/pipe.h"

namespace ksan::matmul {

enum class Role {
  kEngine,  // It computes on this cube core.
  kClient,  // It asks the block's cube core.
  kIdle     // The other type of core runs the same code, and acts on it.
};

__aicore__ inline AscendC::TPipe& PipeOfCore() {
  if (GetTPipePtr() == nullptr) {
    ksan_queue_misuse("a Matmul is set up with no TPipe", "construct a TPipe first");
  }
  return *GetTPipePtr();
}

// All the Matmuls of a pipe work in the same stretch of L1 and L0C.
__aicore__ inline KsanMatmulMemory SharedStart(AscendC::TPipe& pipe) {
  if (pipe.ksan_matmul_start[0] == UINT32_MAX) {
    pipe.ksan_matmul_start[0] = pipe.GetFreeAddress(AscendC::TPosition::A1);
    pipe.ksan_matmul_start[1] = pipe.GetFreeAddress(AscendC::TPosition::CO1);
  }
  return {pipe.ksan_matmul_start[0], pipe.ksan_matmul_start[1]};
}

template <AscendC::TPosition kPosition>
__aicore__ inline void TakeUpTo(AscendC::TPipe& pipe, int64_t end) {
  if (const int64_t bytes = end - pipe.GetFreeAddress(kPosition); bytes > 0) {
    AscendC::TBuf<kPosition> taken;
    pipe.InitBuffer(taken, static_cast<uint32_t>(bytes));
  }
}

__aicore__ inline void InitEngine(KsanMatmul* engine, const TCubeTiling& tiling, bool is_second,
                                  bool owns_l0c) {
  using AscendC::Std::max, AscendC::TPosition;
  AscendC::TPipe& pipe = PipeOfCore();
  const KsanMatmulMemory start = SharedStart(pipe);
  const KsanMatmulMemory shared = {
      static_cast<uint32_t>(max(tiling.shareL1Size, 0)),
      static_cast<uint32_t>(owns_l0c ? max(tiling.shareL0CSize, 0) : 0)};
  // In shareMode 1, the objects of the two vector cores each have half.
  const uint32_t halves = tiling.shareMode == 1 && is_second ? 1 : 0;
  const KsanMatmulMemory own = {start.l1 + halves * shared.l1 / 2,
                                start.l0c + halves * shared.l0c / 2};
  const KsanMatmulTiling described = DescribeTiling(tiling);
  const KsanMatmulMemory used = ksan_matmul_init(engine, &described, own);
  TakeUpTo<TPosition::A1>(pipe, max(own.l1 + used.l1, start.l1 + shared.l1));
  TakeUpTo<TPosition::CO1>(pipe, max(own.l0c + used.l0c, start.l0c + shared.l0c));
}

}  // namespace ksan::matmul

namespace AscendC {

template <class Description, ksan::matmul::Role kRole>
class MatmulSettings {
 protected:
  using Role = ksan::matmul::Role;
  using SrcAT = typename Description::A::T;
  using SrcBT = typename Description::B::T;
  using DstT = typename Description::C::T;
  using BiasT = typename Description::Bias::T;
  static constexpr MatmulConfig kConfig = Description::kConfig;

 public:
  using KsanDescription = Description;

  __aicore__ void Init(const TCubeTiling* cubeTiling, TPipe* /*tpipe*/ = nullptr) {
    if constexpr (kRole != Role::kIdle) {
      const TCubeTiling tiling = Description::Complete(cubeTiling);
      inputs_.has_whole = inputs_.has_m = inputs_.has_n = inputs_.has_k = 0;
      if constexpr (kRole == Role::kEngine) {
        const KsanMatmulType type = Description::Type();
        handle_ = handle_ != nullptr ? handle_ : ksan_matmul_open(&type);
        ksan::matmul::InitEngine(handle_, tiling, subblock_ == 1, type.c.space != KSAN_L0C);
      } else {
        const KsanMatmulTiling described = ksan::matmul::DescribeTiling(tiling);
        ksan_matmul_init(handle_, &described, {});
      }
    }
  }

  __aicore__ void SetTensorA(const GlobalTensor<SrcAT>& gm, bool isTransposeA = false) {
    Set(inputs_.a, KSAN_SET_A, ksan::matmul::OperandOf(gm), isTransposeA);
  }
  __aicore__ void SetTensorA(const LocalTensor<SrcAT>& leftMatrix, bool isTransposeA = false) {
    Set(inputs_.a, KSAN_SET_A, ksan::matmul::OperandOf(leftMatrix), isTransposeA);
  }
  __aicore__ void SetTensorB(const GlobalTensor<SrcBT>& gm, bool isTransposeB = false) {
    Set(inputs_.b, KSAN_SET_B, ksan::matmul::OperandOf(gm), isTransposeB);
  }
  __aicore__ void SetTensorB(const LocalTensor<SrcBT>& rightMatrix, bool isTransposeB = false) {
    Set(inputs_.b, KSAN_SET_B, ksan::matmul::OperandOf(rightMatrix), isTransposeB);
  }
  KSAN_NOT_MODELLED("a scalar A for Matmul") void SetTensorA(SrcAT aScalar);
  KSAN_NOT_MODELLED("a scalar B for Matmul") void SetTensorB(SrcBT bScalar);

  __aicore__ void SetBias(const GlobalTensor<BiasT>& biasGlobal) {
    Require(kConfig.enableSetBias, "SetBias needs enableSetBias in the MatmulConfig");
    Set(inputs_.bias, KSAN_SET_BIAS, ksan::matmul::OperandOf(biasGlobal), false);
  }
  __aicore__ void SetBias(const LocalTensor<BiasT>& inputBias) {
    Require(kConfig.enableSetBias, "SetBias needs enableSetBias in the MatmulConfig");
    Set(inputs_.bias, KSAN_SET_BIAS, ksan::matmul::OperandOf(inputBias), false);
  }
  __aicore__ void DisableBias() { inputs_.bias = {}; }
  __aicore__ void ClearBias() { DisableBias(); }

  __aicore__ void SetQuantScalar(const uint64_t quantScalar) {
    SetScales({});
    inputs_.scale = quantScalar;
    inputs_.has_scale = 1;
  }
  __aicore__ void SetQuantVector(const GlobalTensor<uint64_t>& quantTensor) {
    SetScales(ksan::matmul::OperandOf(quantTensor));
  }
  __aicore__ void SetQuantVector(const LocalTensor<uint64_t>& quantTensor) {
    Require(quantTensor.view().space == KSAN_L1, "SetQuantVector takes a tensor in GM or L1");
    SetScales(ksan::matmul::OperandOf(quantTensor));
  }
  __aicore__ void SetSparseIndex(const GlobalTensor<uint8_t>& indexGlobal) {
    Require(kRole != Role::kClient, "SetSparseIndex needs ASCENDC_CUBE_ONLY");
    inputs_.sparse_indices = ksan::matmul::OperandOf(indexGlobal);
  }
  template <typename... Arguments>
  void SetAntiQuantScalar(const Arguments&...) = delete;  // These are for other chips.
  template <typename... Arguments>
  void SetAntiQuantVector(const Arguments&...) = delete;
  KSAN_NOT_MODELLED("GetOffsetC, which is reserved") void GetOffsetC();

  __aicore__ void SetOrgShape(int orgM, int orgN, int orgK) { SetOrgShape(orgM, orgN, orgK, orgK); }
  __aicore__ void SetOrgShape(int orgM, int orgN, int orgKa, int orgKb, int orgKc = 0) {
    Require(kRole != Role::kClient || kConfig.enableSetOrgShape,
            "SetOrgShape needs enableSetOrgShape in the MatmulConfig");
    inputs_.whole = {orgM, orgN, orgKa, orgKb, orgKc};
    inputs_.has_whole = 1;
    Announce("SetOrgShape");
  }
  __aicore__ void SetSingleShape(int singleM, int singleN, int singleK) {
    SetTail(singleM, singleN, singleK);
  }
  __aicore__ void SetTail(int tailM = -1, int tailN = -1, int tailK = -1) {
    Require(kRole != Role::kClient || kConfig.enableSetTail,
            "SetTail and SetSingleShape need enableSetTail in the MatmulConfig");
    Override(inputs_.single.m, inputs_.has_m, tailM);
    Override(inputs_.single.n, inputs_.has_n, tailN);
    Override(inputs_.single.k, inputs_.has_k, tailK);
    inputs_.changed |= KSAN_SET_SHAPE;
  }

  __aicore__ void SetHF32(bool enableHF32 = false, int32_t transMode = 0) {
    if constexpr (kRole != Role::kIdle) {
      ksan::CheckRange("transMode", transMode, 0, 1);
      ksan_matmul_set_hf32(handle_, enableHF32 ? 1 : 0, transMode == 1 ? 1 : 0);
    }
  }
  __aicore__ void SetUserDefInfo(const uint64_t tilingPtr) {
    inputs_.user_tiling = tilingPtr;
    Announce("SetUserDefInfo");
  }
  __aicore__ void SetSelfDefineData(const uint64_t dataPtr) { inputs_.user_data = dataPtr; }

  template <class T>
  __aicore__ void SetWorkspace(const GlobalTensor<T>& addr) {
    SetWorkspace(addr.GetPhyAddr(), 0);
  }
  template <class T>
  __aicore__ void SetWorkspace(const __gm__ T* addr, int64_t /*size*/) {
    inputs_.workspace = ksan::Address(addr);
  }
  // On this chip a Matmul takes no scratch in UB.
  __aicore__ void SetLocalWorkspace(const LocalTensor<uint8_t>& /*tmpBuffer*/) {}

  __aicore__ void SetSubBlockIdx(uint8_t subBlockIdx) { subblock_ = subBlockIdx; }
  __aicore__ uint8_t GetSubBlockIdx() const { return subblock_; }

  __aicore__ void End() {
    if constexpr (kRole == Role::kEngine || (kRole == Role::kClient && kConfig.enableEnd)) {
      if (handle_ != nullptr) {
        ksan_matmul_end(handle_);
      }
    }
  }

 protected:
  __aicore__ static void Require(bool holds, const char* message) {
    if (kRole != Role::kIdle && !holds) {
      ksan_invalid_parameter(message);
    }
  }

  KsanMatmul* handle_ = nullptr;
  KsanMatmulInputs inputs_{};
  uint8_t subblock_ = 0;

 private:
  __aicore__ void Set(KsanMatmulOperand& operand, KsanMatmulSetting which,
                      const KsanMatmulOperand& given, bool is_transposed) {
    operand = given;
    operand.is_transposed = is_transposed;
    inputs_.changed |= which;
    if (given.place != KSAN_LOCAL_OPERAND || given.local.space == KSAN_L1) {
      return;
    }
    if constexpr (kRole == Role::kClient) {
      ksan_matmul_stage(handle_, which, &operand);
    } else {
      Require(false, "a cube core cannot reach a tensor in UB");
      operand = {};
    }
  }

  __aicore__ void SetScales(const KsanMatmulOperand& scales) {
    Require(kRole != Role::kClient || kConfig.enableQuantVector,
            "SetQuantScalar and SetQuantVector need enableQuantVector in the MatmulConfig");
    inputs_.scales = scales;
    inputs_.changed |= KSAN_SET_SCALE;
  }

  __aicore__ static void Override(int32_t& size, uint8_t& is_given, int value) {
    size = value != -1 ? value : size;
    is_given |= value != -1 ? 1 : 0;
  }

  __aicore__ void Announce(const char* setter) {
    if constexpr (kRole == Role::kClient) {
      ksan_matmul_announce(handle_, &inputs_, setter);
    }
  }
};

}  // namespace AscendC
