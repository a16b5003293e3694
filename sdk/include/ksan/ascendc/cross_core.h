// Synchronisation between cores.
#pragma once

#include "ksan/ascendc/system.h"
#include "ksan/ascendc/tensor.h"

namespace ksan {

inline constexpr uint64_t kSyncSlot = 32;

__aicore__ inline int64_t VectorCores() { return get_block_num() * get_subblockdim(); }

// Drains the core's pipes and declares the memory that a software synchronisation works in.
__aicore__ inline void BeginSoftSync(uint64_t workspace, uint64_t bytes, bool must_be_zero,
                                     const AscendC::LocalTensor<int32_t>& scratch,
                                     uint64_t scratch_bytes) {
  pipe_barrier(PIPE_ALL);
  ksan_sync_workspace(workspace, bytes, must_be_zero ? 1 : 0);
  ksan_sync_scratch(Address(Ub(scratch)), scratch_bytes);
}

// Begins an IBSet or IBWait, and returns its slot.
__aicore__ inline uint64_t BeginSlotSync(const AscendC::GlobalTensor<int32_t>& workspace,
                                         const AscendC::LocalTensor<int32_t>& scratch,
                                         int64_t block, int64_t event, bool is_vector_only) {
  CheckRange("blockIdx", block, 0, VectorCores() - 1);
  const int64_t cores = is_vector_only ? get_block_num() : VectorCores();
  const uint64_t slot = Address(Gm(workspace)) + (cores * event + block) * kSyncSlot;
  BeginSoftSync(slot, kSyncSlot, true, scratch, kSyncSlot);
  return slot;
}

// Begins a step of the chain of blocks, and returns the first block's slot.
__aicore__ inline uint64_t BeginChainSync(const AscendC::GlobalTensor<int32_t>& workspace,
                                          const AscendC::LocalTensor<int32_t>& scratch) {
  const uint64_t bytes = VectorCores() * kSyncSlot;
  BeginSoftSync(Address(Gm(workspace)), bytes, false, scratch, bytes);
  return Address(Gm(workspace));
}

}  // namespace ksan

namespace AscendC {

template <uint8_t modeId, pipe_t pipe>
__aicore__ inline void CrossCoreSetFlag(uint16_t flagId) {
  if constexpr (modeId == 4) {
    ksan_pair_set(pipe, flagId);
  } else {
    ksan_cross_core_set(pipe, modeId, flagId & 15);
  }
}

// On dav-2201 the wait holds back the whole core, whatever the mode and the pipe.
template <uint8_t modeId = 0, pipe_t pipe = PIPE_S>
__aicore__ inline void CrossCoreWaitFlag(uint16_t flagId) {
  if constexpr (KSAN_ARCH != 3510) {
    wait_flag_dev(flagId);
  } else if constexpr (modeId == 4) {
    ksan_pair_wait(pipe, flagId);
  } else {
    ksan_cross_core_wait_on(pipe, flagId & 15);
  }
}

template <pipe_t pipe>
__aicore__ inline void NotifyEvent(uint16_t flagId) {
  CrossCoreSetFlag<2, pipe>(flagId);
}

template <pipe_t pipe = PIPE_S>
__aicore__ inline void WaitEvent(uint16_t flagId) {
  wait_flag_dev(flagId);
}

__aicore__ inline void SetSyncBaseAddr(uint64_t config) { set_ffts_base_addr(config); }

// Narrows the barrier to the work of one pipe, and the wait to another.
struct SyncAllConfig {
  pipe_t triggerPipe;
  pipe_t waitPipe;
};
inline constexpr SyncAllConfig DEFAULT_SYNC_ALL_CONFIG = {PIPE_ALL, PIPE_ALL};

template <bool isAIVOnly = true, const SyncAllConfig& config = DEFAULT_SYNC_ALL_CONFIG>
__aicore__ inline void SyncAll() {
  static_assert((KSAN_ARCH == 3510 && isAIVOnly) ||
                    (config.triggerPipe == PIPE_ALL && config.waitPipe == PIPE_ALL),
                "SyncAll takes a config on dav-3510 alone, and among vector cores alone");
  pipe_barrier(config.triggerPipe);
  if constexpr (isAIVOnly) {
    CrossCoreSetFlag<0, config.triggerPipe == PIPE_ALL ? PIPE_MTE3 : config.triggerPipe>(
        SYNC_AIV_ONLY_ALL);
    CrossCoreWaitFlag<0, config.waitPipe == PIPE_ALL ? PIPE_S : config.waitPipe>(SYNC_AIV_ONLY_ALL);
  } else if ASCEND_IS_AIC {
    wait_flag_dev(SYNC_AIV_FLAG);
    CrossCoreSetFlag<0, PIPE_FIX>(SYNC_AIC_FLAG);
    wait_flag_dev(SYNC_AIC_FLAG);
    CrossCoreSetFlag<2, PIPE_MTE3>(SYNC_AIC_AIV_FLAG);
  } else {
    CrossCoreSetFlag<2, PIPE_MTE3>(SYNC_AIV_FLAG);
    wait_flag_dev(SYNC_AIC_AIV_FLAG);
  }
}

template <bool isAIVOnly = true>
__aicore__ inline void SyncAll(const GlobalTensor<int32_t>& gmWorkspace,
                               const LocalTensor<int32_t>& ubWorkspace,
                               const int32_t usedCores = 0) {
  if ASCEND_IS_AIC {
    return;
  }
  ksan::CheckRange("usedCores", usedCores, 0, ksan::VectorCores());
  const uint32_t cores = usedCores > 0 ? usedCores : ksan::VectorCores();
  const uint64_t key = ksan::Address(ksan::Gm(gmWorkspace));
  ksan::BeginSoftSync(key, cores * ksan::kSyncSlot, true, ubWorkspace, cores * ksan::kSyncSlot);
  // The first `cores` blocks are waited for; any other that calls this only waits.
  const uint64_t round = ksan_sync_ticket(key + GetBlockIdx() * ksan::kSyncSlot);
  if (GetBlockIdx() < cores) {
    ksan_sync_arrive(key, round);
  }
  ksan_sync_await("SyncAll", key, round, cores);
}

// A slot is set and taken by turns. Its sets meet at its address, and its takes one byte on.
template <bool isAIVOnly = true>
__aicore__ inline void IBSet(const GlobalTensor<int32_t>& gmWorkspace,
                             const LocalTensor<int32_t>& ubWorkspace, int32_t blockIdx,
                             int32_t eventID) {
  if ASCEND_IS_AIC {
    return;
  }
  const uint64_t slot = ksan::BeginSlotSync(gmWorkspace, ubWorkspace, blockIdx, eventID, isAIVOnly);
  const uint64_t round = ksan_sync_ticket(slot);
  if (round > 0) {
    ksan_sync_await("IBSet", slot + 1, round - 1, 1);
  }
  ksan_sync_arrive(slot, round);
}

template <bool isAIVOnly = true>
__aicore__ inline void IBWait(const GlobalTensor<int32_t>& gmWorkspace,
                              const LocalTensor<int32_t>& ubWorkspace, int32_t blockIdx,
                              int32_t eventID) {
  if ASCEND_IS_AIC {
    return;
  }
  const uint64_t slot = ksan::BeginSlotSync(gmWorkspace, ubWorkspace, blockIdx, eventID, isAIVOnly);
  const uint64_t round = ksan_sync_ticket(slot + 1);
  ksan_sync_await("IBWait", slot, round, 1);
  ksan_sync_arrive(slot + 1, round);
}

__aicore__ inline void InitDetermineComputeWorkspace(GlobalTensor<int32_t>& gmWorkspace,
                                                     LocalTensor<int32_t>& ubWorkspace) {
  if ASCEND_IS_AIC {
    return;
  }
  ksan::BeginChainSync(gmWorkspace, ubWorkspace);
}

// The first block waits for the last one's previous round.
__aicore__ inline void WaitPreBlock(GlobalTensor<int32_t>& gmWorkspace,
                                    LocalTensor<int32_t>& ubWorkspace) {
  if ASCEND_IS_AIC {
    return;
  }
  const uint64_t slots = ksan::BeginChainSync(gmWorkspace, ubWorkspace);
  const uint64_t round = ksan_sync_ticket(slots + GetBlockIdx() * ksan::kSyncSlot + 1);
  if (GetBlockIdx() > 0) {
    ksan_sync_await("WaitPreBlock", slots + (GetBlockIdx() - 1) * ksan::kSyncSlot, round, 1);
  } else if (round > 0) {
    ksan_sync_await("WaitPreBlock", slots + (ksan::VectorCores() - 1) * ksan::kSyncSlot, round - 1,
                    1);
  }
}

__aicore__ inline void NotifyNextBlock(GlobalTensor<int32_t>& gmWorkspace,
                                       LocalTensor<int32_t>& ubWorkspace) {
  if ASCEND_IS_AIC {
    return;
  }
  const uint64_t slot =
      ksan::BeginChainSync(gmWorkspace, ubWorkspace) + GetBlockIdx() * ksan::kSyncSlot;
  ksan_sync_arrive(slot, ksan_sync_ticket(slot));
}

enum class PipeMode : uint8_t { SCALAR_MODE, MTE3_MODE, MAX };

template <PipeMode pipeMode>
class GroupBarrier {
  static_assert(pipeMode == PipeMode::MTE3_MODE, "GroupBarrier takes PipeMode::MTE3_MODE");

 public:
  __aicore__ GroupBarrier(GM_ADDR groupWorkspace, uint32_t arriveSizeIn, uint32_t waitSizeIn)
      : key_(ksan::Address(groupWorkspace)), arrivers_(arriveSizeIn), waiters_(waitSizeIn) {}

  // The message follows the core's earlier copies to GM.
  __aicore__ void Arrive(uint32_t arriveIndex) {
    if ASCEND_IS_AIC {
      return;
    }
    ksan::CheckRange("arriveIndex", arriveIndex, 0, int64_t{arrivers_} - 1);
    ksan_sync_workspace(key_, GetWorkspaceLen(), 1);
    ksan::Handshake<HardEvent::MTE3_S>();
    ksan_sync_arrive(key_, arrivals_++);
  }

  __aicore__ void Wait(uint32_t waitIndex) {
    if ASCEND_IS_AIC {
      return;
    }
    ksan::CheckRange("waitIndex", waitIndex, 0, int64_t{waiters_} - 1);
    ksan_sync_workspace(key_, GetWorkspaceLen(), 1);
    ksan_sync_await("GroupBarrier::Wait", key_, waits_++, arrivers_);
  }

  __aicore__ uint64_t GetWorkspaceLen() const {
    return uint64_t{512} * (arrivers_ > waiters_ ? arrivers_ : waiters_);
  }

 private:
  uint64_t key_;
  uint32_t arrivers_;
  uint32_t waiters_;
  uint64_t arrivals_ = 0;
  uint64_t waits_ = 0;
};

}  // namespace AscendC
