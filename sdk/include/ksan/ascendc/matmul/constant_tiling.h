// Tilings that are worked out while compiling.
#pragma once

#include "kernel_tiling/matmul_tiling_struct.h"
#include "ksan/ascendc/matmul/config_makers.h"
#include "ksan/ascendc/matmul/types.h"

// A field that is -1 is taken from the TCubeTiling at run time.
struct MatmulApiStaticTiling {
#define KSAN_FIELD(name) int32_t name = -1;
  KSAN_CUBE_TILING_FIELDS(KSAN_FIELD)
#undef KSAN_FIELD
  MatmulConfig cfg = CFG_NORM;
};

namespace AscendC {

// NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): callers pass named constants.
__aicore__ constexpr const MatmulConfig& ToMatmulConfig(const MatmulConfig& cfg) { return cfg; }
__aicore__ constexpr const MatmulConfig& ToMatmulConfig(const MatmulApiStaticTiling& tiling) {
  return tiling.cfg;
}

template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE>
__aicore__ constexpr MatmulApiStaticTiling GetMatmulApiTiling(const MatmulConfig& mmCFG,
                                                              int32_t l1Size = Impl::L1_SIZE) {
  constexpr int32_t kHalfOfL0 = 32 * 1024;
  MatmulApiStaticTiling tiling;
  tiling.cfg = mmCFG;
  if (mmCFG.basicM == 0 || mmCFG.basicN == 0 || mmCFG.basicK == 0) {
    return tiling;
  }
  tiling.baseM = mmCFG.basicM;
  tiling.baseN = mmCFG.basicN;
  tiling.baseK = mmCFG.basicK;
  int32_t a_bytes = ksan::BytesOf<typename A_TYPE::T>(mmCFG.basicM * mmCFG.basicK);
  int32_t b_bytes = ksan::BytesOf<typename B_TYPE::T>(mmCFG.basicN * mmCFG.basicK);
  tiling.dbL0A = a_bytes <= kHalfOfL0 ? 2 : 1;
  tiling.dbL0B = b_bytes <= kHalfOfL0 ? 2 : 1;
  tiling.isBias = mmCFG.enableSetBias ? 1 : 0;
  if (mmCFG.singleCoreM == 0 || mmCFG.singleCoreN == 0 || mmCFG.singleCoreK == 0) {
    return tiling;
  }

  tiling.M = tiling.singleCoreM = mmCFG.singleCoreM;
  tiling.N = tiling.singleCoreN = mmCFG.singleCoreN;
  tiling.Ka = tiling.Kb = tiling.singleCoreK = mmCFG.singleCoreK;
  a_bytes = GetPhyType(A_TYPE::pos) != Hardware::L1 ? a_bytes : 0;
  b_bytes = GetPhyType(B_TYPE::pos) != Hardware::L1 ? b_bytes : 0;
  const bool may_be_scaled =
      sizeof(typename C_TYPE::T) < (ksan::kBitsOf<typename A_TYPE::T> <= 8 ? 4 : 2);
  const int32_t vectors =
      tiling.baseN * (tiling.isBias * sizeof(typename BIAS_TYPE::T) + (may_be_scaled ? 8 : 0));
  const int32_t steps = (l1Size - vectors) / Std::max(a_bytes + b_bytes, 1);
  const int32_t buffers = steps > 1 ? 2 : 1;
  tiling.stepKa = tiling.stepKb = Std::min(Std::max(steps / 2, 1), Ceil(tiling.Ka, tiling.baseK));
  tiling.depthA1 = tiling.depthB1 = tiling.stepKa * buffers;
  tiling.stepM = tiling.stepN = tiling.dbL0C = 1;
  tiling.iterateOrder = tiling.transLength = tiling.shareMode = tiling.shareUbSize = 0;
  tiling.shareL1Size = tiling.depthA1 * (a_bytes + b_bytes) + vectors;
  tiling.shareL0CSize = tiling.baseM * tiling.baseN * sizeof(float);
  return tiling;
}

}  // namespace AscendC
