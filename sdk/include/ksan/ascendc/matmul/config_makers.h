// The functions that make a MatmulConfig for each of the templates.
#pragma once

#include "ksan/ascendc/matmul/config.h"

namespace ksan::matmul {

__aicore__ constexpr MatmulConfig MakeConfig(bool MatmulConfig::* kind, bool allows_long_rows,
                                             bool loops_over_batches, bool converts_on_vector) {
  MatmulConfig config;
  config.*kind = true;
  config.intrinsicsCheck = allows_long_rows;
  config.isNBatch = loops_over_batches;
  config.enVecND2NZ = converts_on_vector;
  config.enUnitFlag = false;
  return config;
}

// Each group of parameters sets the fields of the same names.
#define KSAN_TAKE(field) config.field = given.field
__aicore__ constexpr void Apply(MatmulConfig& config, const MatmulShapeParams& given) {
  KSAN_TAKE(singleCoreM), KSAN_TAKE(singleCoreN), KSAN_TAKE(singleCoreK);
  KSAN_TAKE(basicM), KSAN_TAKE(basicN), KSAN_TAKE(basicK);
}
__aicore__ constexpr void Apply(MatmulConfig& config, const MatmulQuantParams& given) {
  KSAN_TAKE(isPerTensor), KSAN_TAKE(hasAntiQuantOffset);
}
__aicore__ constexpr void Apply(MatmulConfig& config, const MatmulBatchParams& given) {
  KSAN_TAKE(isNBatch), KSAN_TAKE(batchMode), KSAN_TAKE(isBiasBatch), KSAN_TAKE(bmmOutMode);
}
__aicore__ constexpr void Apply(MatmulConfig& config, const MatmulBiasParams& given) {
  KSAN_TAKE(enableSetBias);
}
__aicore__ constexpr void Apply(MatmulConfig& config, const MatmulFuncParams& given) {
  KSAN_TAKE(intrinsicsCheck), KSAN_TAKE(enVecND2NZ), KSAN_TAKE(enableDoubleCache);
  KSAN_TAKE(enableL1CacheUB), KSAN_TAKE(doMTE2Preload), KSAN_TAKE(iterateOrder);
  KSAN_TAKE(scheduleType), KSAN_TAKE(enableReuse), KSAN_TAKE(enableUBReuse);
  KSAN_TAKE(isPartialOutput), KSAN_TAKE(isA2B2Shared), KSAN_TAKE(isEnableChannelSplit);
  KSAN_TAKE(enableKdimReorderLoad), KSAN_TAKE(enableL1BankConflictOptimise), KSAN_TAKE(enableRelu);
}
#undef KSAN_TAKE

}  // namespace ksan::matmul

__aicore__ constexpr MatmulConfig GetNormalConfig(
    bool intrinsicsLimit = false, bool batchLoop = false, bool isVecND2NZ = false,
    BatchMode bmmMode = BatchMode::BATCH_LESS_THAN_L1, bool isMsgReuse = true,
    IterateOrder iterateOrder = IterateOrder::UNDEF,
    ScheduleType scheduleType = ScheduleType::INNER_PRODUCT, bool enUnitFlag = true,
    bool enableMixDualMaster = false, BatchOutMode bmmOutMode = SINGLE_BATCH) {
  MatmulConfig config =
      ksan::matmul::MakeConfig(&MatmulConfig::doNorm, intrinsicsLimit, batchLoop, isVecND2NZ);
  config.batchMode = bmmMode;
  config.enableReuse = isMsgReuse;
  config.iterateOrder = iterateOrder;
  config.scheduleType = scheduleType;
  config.enUnitFlag = enUnitFlag;
  config.enableMixDualMaster = enableMixDualMaster;
  config.bmmOutMode = bmmOutMode;
  return config;
}

__aicore__ constexpr MatmulConfig GetSpecialMDLConfig(
    bool intrinsicsLimit = false, bool batchLoop = false, uint32_t doMTE2Preload = 0,
    bool isVecND2NZ = false, bool isPerTensor = false, bool hasAntiQuantOffset = false) {
  MatmulConfig config =
      ksan::matmul::MakeConfig(&MatmulConfig::doSpecialMDL, intrinsicsLimit, batchLoop, isVecND2NZ);
  config.doMTE2Preload = doMTE2Preload;
  ksan::matmul::Apply(config, MatmulQuantParams{isPerTensor, hasAntiQuantOffset});
  return config;
}

__aicore__ constexpr MatmulConfig GetMDLConfig(
    bool intrinsicsLimit = false, bool batchLoop = false, uint32_t doMTE2Preload = 0,
    bool isVecND2NZ = false, bool isPerTensor = false, bool hasAntiQuantOffset = false,
    bool enUnitFlag = false, bool isMsgReuse = true, bool enableUBReuse = true,
    bool enableL1CacheUB = false, bool enableMixDualMaster = false,
    bool enableKdimReorderLoad = false, bool enableL1BankConflictOptimise = false) {
  MatmulConfig config = GetSpecialMDLConfig(intrinsicsLimit, batchLoop, doMTE2Preload, isVecND2NZ,
                                            isPerTensor, hasAntiQuantOffset);
  config.doSpecialMDL = false;
  config.doMultiDataLoad = true;
  config.enUnitFlag = enUnitFlag;
  config.enableReuse = isMsgReuse;
  config.enableUBReuse = enableUBReuse;
  config.enableL1CacheUB = enableL1CacheUB;
  config.enableMixDualMaster = enableMixDualMaster;
  config.enableKdimReorderLoad = enableKdimReorderLoad;
  config.enableL1BankConflictOptimise = enableL1BankConflictOptimise;
  return config;
}

__aicore__ constexpr MatmulConfig GetBasicConfig(
    uint32_t basicM, uint32_t basicN, uint32_t basicK, bool intrinsicsLimit = false,
    bool batchLoop = false, BatchMode bmmMode = BatchMode::BATCH_LESS_THAN_L1) {
  MatmulConfig config =
      ksan::matmul::MakeConfig(&MatmulConfig::doBasicBlock, intrinsicsLimit, batchLoop, false);
  ksan::matmul::Apply(config, MatmulShapeParams{0, 0, 0, basicM, basicN, basicK});
  config.batchMode = bmmMode;
  return config;
}

__aicore__ constexpr MatmulConfig GetIBShareNormConfig(
    bool intrinsicsLimit = false, bool batchLoop = false, bool isVecND2NZ = false,
    BatchMode bmmMode = BatchMode::BATCH_LESS_THAN_L1, bool isDoubleCache = false,
    bool enUnitFlag = true) {
  MatmulConfig config = ksan::matmul::MakeConfig(&MatmulConfig::doIBShareNorm, intrinsicsLimit,
                                                 batchLoop, isVecND2NZ);
  config.batchMode = bmmMode;
  config.enableDoubleCache = isDoubleCache;
  config.enUnitFlag = enUnitFlag;
  return config;
}

inline constexpr MatmulConfig CFG_NORM = GetNormalConfig();
inline constexpr MatmulConfig CFG_MDL = GetMDLConfig();
inline constexpr MatmulConfig MM_CFG_BB = GetBasicConfig(128, 128, 128);
inline constexpr MatmulConfig CFG_IBSHARE_NORM = GetIBShareNormConfig();

template <MatmulConfigMode configMode, typename... Params>
__aicore__ constexpr MatmulConfig GetMMConfig(const Params&... params) {
  constexpr MatmulConfig kByMode[] = {CFG_NORM, CFG_MDL, GetSpecialMDLConfig(), CFG_IBSHARE_NORM};
  MatmulConfig config = kByMode[static_cast<int>(configMode)];
  (ksan::matmul::Apply(config, params), ...);
  return config;
}
