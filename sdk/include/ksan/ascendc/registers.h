// Calls that read or set one of the scalar unit's registers.
#pragma once

#include "ksan/ascendc/vector_mask.h"
#include "ksan/intrinsics/scalar_atomic.h"
#include "ksan/intrinsics/status.h"

namespace AscendC {

__aicore__ inline void GetArchVersion(uint32_t& coreVersion) {
  coreVersion = get_arch_ver() >> 32 & 0xfff;
}
__aicore__ inline int64_t GetProgramCounter() { return get_pc(); }
__aicore__ inline int64_t GetICachePreloadStatus() { return get_icache_prl_st(); }
__aicore__ inline void MetricsProfStart() { metrics_prof_start(); }
__aicore__ inline void MetricsProfStop() { metrics_prof_stop(); }

template <int8_t startBit, int8_t endBit>
__aicore__ inline int64_t GetCtrlSpr() {
  static_assert(startBit == 48 && endBit == 48, "GetCtrlSpr on dav-2201 takes only bit 48");
  return get_ctrl() >> startBit & 1;
}

template <int8_t startBit, int8_t endBit>
__aicore__ inline void SetCtrlSpr(int64_t value) {
  static_assert(startBit == 48 && endBit == 48, "SetCtrlSpr on dav-2201 takes only bit 48");
  AscendCUtils::SetOverflow(value & 1);
}

enum class AtomicDtype {
  ATOMIC_NONE,
  ATOMIC_F32,
  ATOMIC_F16,
  ATOMIC_S16,
  ATOMIC_S32,
  ATOMIC_S8,
  ATOMIC_BF16
};
enum class AtomicOp { ATOMIC_SUM };

template <AtomicDtype type, AtomicOp op>
__aicore__ inline void SetStoreAtomicConfig() {
  set_st_atomic_cfg(static_cast<atomic_type_t>(type), static_cast<atomic_op_t>(op));
}

__aicore__ inline void GetStoreAtomicConfig(uint16_t& atomicType, uint16_t& atomicOp) {
  atomicType = get_st_atomic_cfg() & 7;
  atomicOp = get_st_atomic_cfg() >> 3 & 3;
}

}  // namespace AscendC
