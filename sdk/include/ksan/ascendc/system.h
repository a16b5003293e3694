// What a kernel can ask about its core and its workspace.
#pragma once

#include "ksan/abi/buffers.h"
#include "ksan/ascendc/vector_mask.h"

// Kernels call this both with and without the namespace.
__aicore__ inline GM_ADDR GetSysWorkSpacePtr() { return __get_kfc_workspace_addr(); }

namespace AscendC {

using ::GetSysWorkSpacePtr;  // NOLINT(misc-unused-using-decls)

__aicore__ inline int64_t GetSubBlockIdx() { return get_subblockid(); }
__aicore__ inline int64_t GetSubBlockNum() { return get_subblockdim(); }
__aicore__ inline int64_t GetTaskRatio() { return get_subblockdim(); }
__aicore__ inline int64_t GetTaskRation() { return GetTaskRatio(); }
__aicore__ inline int64_t GetBlockIdx() {
  return get_block_idx() * GetTaskRatio() + GetSubBlockIdx();
}
__aicore__ inline int64_t GetBlockNum() { return get_block_num(); }
__aicore__ inline int64_t GetSystemCycle() { return get_sys_cnt(); }
__aicore__ constexpr int16_t GetDataBlockSizeInBytes() { return ONE_BLK_SIZE; }
__aicore__ constexpr uint32_t GetUBSizeInBytes() { return TOTAL_UB_SIZE; }

__aicore__ inline void InitSocState() {
  set_atomic_none();
  set_mask_norm();
  ResetMask();
}

__aicore__ inline void SetSysWorkspace(GM_ADDR workspace) {
  if (GetSysWorkSpacePtr() == nullptr) {
    __set_kfc_workspace_addr(workspace);
  }
}
__aicore__ inline void SetSysWorkspaceForce(GM_ADDR workspace) {
  __set_kfc_workspace_addr(workspace);
}
__aicore__ inline GM_ADDR GetUserWorkspace(GM_ADDR workspace) {
  GM_ADDR system = GetSysWorkSpacePtr();
  return (system != nullptr ? system : workspace) + RESERVED_WORKSPACE;
}

// This tells the vendor's own bounds check of a range. ksan already knows every allocation.
template <typename T>
__aicore__ inline void OOMCheckAddrRange(__gm__ T* /*gmAddr*/, uint64_t /*gmSize*/) {}

// These act only inside a SuperKernel, which ksan does not build.
template <pipe_t AIV_PIPE = PIPE_MTE3, pipe_t AIC_PIPE = PIPE_FIX, bool FORCE = false>
__aicore__ inline void SetNextTaskStart() {}
template <bool FORCE = false>
__aicore__ inline void WaitPreTaskEnd() {}

}  // namespace AscendC
