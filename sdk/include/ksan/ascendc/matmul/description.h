// Tells the runtime what a Matmul's template arguments and tiling say, or refuses them.
#pragma once

#include "ksan/abi/matmul.h"
#include "ksan/ascendc/matmul/constant_tiling.h"

namespace ksan::matmul {

template <class Type, class = void>
inline constexpr bool kIsSparse = false;
template <class Type>
inline constexpr bool kIsSparse<Type, std::void_t<decltype(Type::indexPosition)>> = true;

template <class Type>
__aicore__ constexpr KsanMatrixType DescribeMatrix() {
  return {TypeOf<typename Type::T>(),
          static_cast<KsanSpace>(SpaceOf(Type::pos)),
          Type::format == CubeFormat::NZ         ? KSAN_MATRIX_NZ
          : Type::format == CubeFormat::ND_ALIGN ? KSAN_MATRIX_ND_ALIGN
                                                 : KSAN_MATRIX_ND,
          static_cast<KsanBatchLayout>(Type::layout),
          Type::isTrans,
          Type::ibShare};
}

template <auto kLoad>
__aicore__ inline void CallLoad(const KsanMatmulBlock* block) {
  kLoad({block->local, AscendC::TPosition::A1}, reinterpret_cast<const __gm__ void*>(block->gm),
        block->row, block->column, block->height, block->width, block->user_tiling,
        block->user_data);
}

template <auto kStore, bool kIsNz>
__aicore__ inline void CallStore(const KsanMatmulBlock* block) {
  AscendC::DataCopyOutParams params;
  params.quantMode = block->quantization;
  params.cBurstNum = (block->width + 15) / 16;
  params.burstLen = block->height * 2;  // A row of 16 sums is two blocks.
  params.dstStride = block->stride;
  params.oriNSize = kIsNz ? 0 : block->width;
  params.quantScalar = block->scale;
  params.curM = block->row;
  params.curN = block->column;
  params.cbufWorkspaceAddr = block->scales_in_l1;
  kStore(reinterpret_cast<const __gm__ void*>(block->gm), {block->local, AscendC::TPosition::CO1},
         &params, block->user_tiling, block->user_data);
}

// By its type, since comparing a function's address with null draws a warning.
template <auto kFunction>
inline constexpr bool kIsGiven =
    !std::is_same_v<std::integral_constant<decltype(kFunction), kFunction>,
                    std::integral_constant<decltype(kFunction), nullptr>>;

template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE, const auto& MM_CFG,
          class MM_CB, MATMUL_POLICY_TEMPLATE_OF(Policy)>
struct Description {
  using A = A_TYPE;
  using B = B_TYPE;
  using C = C_TYPE;
  using Bias = BIAS_TYPE;
  static constexpr MatmulConfig kConfig = AscendC::ToMatmulConfig(MM_CFG);
  static constexpr bool kHasConstantTiling =
      std::is_same_v<std::decay_t<decltype(MM_CFG)>, MatmulApiStaticTiling>;

  template <MATMUL_POLICY_TEMPLATE_OF(Other)>
  static constexpr bool kPolicyIs =
      std::is_same_v<Policy<MM_CFG, void, A, B, C, Bias>, Other<MM_CFG, void, A, B, C, Bias>>;
  static constexpr KsanTriangle kTriangle =
      kPolicyIs<AscendC::Impl::Detail::TrianUpperMatmulPolicy>   ? KSAN_UPPER_TRIANGLE
      : kPolicyIs<AscendC::Impl::Detail::TrianLowerMatmulPolicy> ? KSAN_LOWER_TRIANGLE
                                                                 : KSAN_WHOLE_RESULT;

  // Not on the class, since kernels declare objects for other chips and leave them unused.
  __aicore__ static constexpr bool IsModelled() {
    static_assert(KSAN_ARCH == 2201 || sizeof(A) == 0, "ksan does not model Matmul on dav-3510");
    static_assert(kTriangle != KSAN_WHOLE_RESULT ||
                      kPolicyIs<AscendC::Impl::Detail::MatmulPolicy> ||
                      kPolicyIs<AscendC::Impl::Detail::NBuffer33MatmulPolicy>,
                  "ksan does not model a kernel's own MatmulPolicy; use --vendor-headers");
    static_assert(kIsOneOf<typename A::T, half, bfloat16_t, float, int8_t, AscendC::int4b_t> &&
                      std::is_same_v<typename A::T, typename B::T>,
                  "A and B must both be half, bfloat16_t, float, int8_t or int4b_t");
    static_assert(A::format == CubeFormat::ND || A::format == CubeFormat::NZ ||
                      A::format == CubeFormat::VECTOR,
                  "ksan models an A in CubeFormat ND, NZ or VECTOR");
    static_assert(B::format == CubeFormat::ND || B::format == CubeFormat::NZ,
                  "B's CubeFormat must be ND or NZ");
    static_assert(C::format == CubeFormat::ND || C::format == CubeFormat::NZ ||
                      C::format == CubeFormat::ND_ALIGN,
                  "C's CubeFormat must be ND, NZ or ND_ALIGN");
    static_assert(SpaceOf(C::pos) != KSAN_L0C || C::format == CubeFormat::NZ,
                  "a C in CO1 must have CubeFormat NZ");
    static_assert(A::layout == B::layout, "A and B must have the same LayoutMode");
    static_assert(!kIsSparse<B> ||
                      (std::is_same_v<typename B::T, int8_t> && B::pos == AscendC::TPosition::GM),
                  "ksan models a sparse B of int8_t in GM");
    static_assert(!kConfig.intraBlockPartSum && !kConfig.isCO1Shared && !kConfig.enableRelu,
                  "intraBlockPartSum, isCO1Shared and enableRelu do not exist on dav-2201");
    static_assert(kConfig.bmmOutMode == SINGLE_BATCH, "ksan does not model bmmOutMode");
    return true;
  }

  __aicore__ static KsanMatmulType Type() {
    static_assert(IsModelled());
    KsanMatmulType type = {DescribeMatrix<A>(), DescribeMatrix<B>(), DescribeMatrix<C>(),
                           DescribeMatrix<Bias>(), kTriangle};
    type.is_mdl = kConfig.doMultiDataLoad || kConfig.doSpecialMDL;
    type.is_special_mdl = kConfig.doSpecialMDL;
    type.allows_long_rows = kConfig.intrinsicsCheck;
    type.is_partial_output = kConfig.isPartialOutput;
    type.splits_channels = kConfig.isEnableChannelSplit && C::format == CubeFormat::NZ &&
                           std::is_same_v<typename C::T, float>;
    type.has_bias_per_batch = kConfig.isBiasBatch;
    type.holds_batch_in_l1 =
        A::layout != LayoutMode::NORMAL || kConfig.batchMode == BatchMode::BATCH_LESS_THAN_L1;
    type.is_sparse = kIsSparse<B>;
    if constexpr (g_coreType == AscendC::AIC && kIsGiven<MM_CB::CopyA1Ptr>) {
      type.load_a = CallLoad<MM_CB::CopyA1Ptr>;
    }
    if constexpr (g_coreType == AscendC::AIC && kIsGiven<MM_CB::CopyB1Ptr>) {
      type.load_b = CallLoad<MM_CB::CopyB1Ptr>;
    }
    if constexpr (g_coreType == AscendC::AIC && kIsGiven<MM_CB::DataCopyOutPtr>) {
      type.store_c = CallStore < MM_CB::DataCopyOutPtr, C::format == CubeFormat::NZ > ;
    }
    return type;
  }

  // What is known while compiling overrides `given`, which may be null.
  __aicore__ static TCubeTiling Complete(const TCubeTiling* given) {
    TCubeTiling tiling = given != nullptr ? *given : TCubeTiling();
    if constexpr (kHasConstantTiling) {
#define KSAN_FIELD(name) tiling.name = MM_CFG.name != -1 ? MM_CFG.name : tiling.name;
      KSAN_CUBE_TILING_FIELDS(KSAN_FIELD)
#undef KSAN_FIELD
    }
    if constexpr (kConfig.doBasicBlock || kConfig.doSpecialBasicBlock) {
      tiling.baseM = kConfig.basicM;
      tiling.baseN = kConfig.basicN;
      tiling.baseK = kConfig.basicK;
    }
    if constexpr (kConfig.iterateOrder != IterateOrder::UNDEF) {
      tiling.iterateOrder = static_cast<int32_t>(kConfig.iterateOrder);
    }
    return tiling;
  }
};

__aicore__ inline KsanMatmulTiling DescribeTiling(const TCubeTiling& t) {
  return {{t.M, t.N, t.Ka, t.Kb, 0},
          {t.singleCoreM, t.singleCoreN, t.singleCoreK},
          {t.baseM, t.baseN, t.baseK},
          {t.depthA1, t.stepM, t.stepKa, t.dbL0A},
          {t.depthB1, t.stepN, t.stepKb, t.dbL0B},
          {t.ALayoutInfoB, t.ALayoutInfoS, t.ALayoutInfoN, t.ALayoutInfoG, t.ALayoutInfoD},
          {t.BLayoutInfoB, t.BLayoutInfoS, t.BLayoutInfoN, t.BLayoutInfoG, t.BLayoutInfoD},
          {t.CLayoutInfoB, t.CLayoutInfoS1, t.CLayoutInfoN, t.CLayoutInfoG, t.CLayoutInfoS2},
          t.dbL0C,
          t.isBias,
          t.iterateOrder};
}

template <typename T>
__aicore__ inline KsanMatmulOperand OperandOf(const AscendC::GlobalTensor<T>& tensor) {
  return {KSAN_GLOBAL_OPERAND, reinterpret_cast<const KsanGlobalTensor&>(tensor)};
}

template <typename T>
__aicore__ inline KsanMatmulOperand OperandOf(const AscendC::LocalTensor<T>& tensor) {
  return {KSAN_LOCAL_OPERAND, {}, tensor.view()};
}

template <class Tensor>
__aicore__ inline KsanMatmulCall CallOn(const Tensor& c, uint8_t atomic, bool is_sequential) {
  const bool is_valid = CheckRange("enAtomic", atomic, KSAN_ATOMIC_NONE, KSAN_ATOMIC_MIN);
  return {OperandOf(c), is_valid ? atomic : uint8_t{0}, is_sequential};
}

}  // namespace ksan::matmul
