// SYNCALL, the barrier across cores.
#pragma once

#include "ksan/pto/event.h"
#include "ksan/pto/global_tensor.h"

namespace ksan::tiles {

enum class CoreGroup : uint64_t { kAllOfOneType = 0, kOneBlock = 2 };

AICORE inline void SignalCores(pipe_t pipe, CoreGroup group, uint64_t flag) {
  ffts_cross_core_sync(pipe, 1 | static_cast<uint64_t>(group) << 4 | flag << 8);
}

constexpr bool kOnCube = g_coreType == AscendC::AIC;

}  // namespace ksan::tiles

namespace pto {

enum class SyncCoreType : uint8_t { AIVOnly, AICOnly, Mix };
enum class SyncAllMode : uint8_t { Hard, Soft };

template <SyncCoreType kCores = SyncCoreType::AIVOnly>
PTO_INST void SYNCALL() {
  using namespace ksan::tiles;
  enum Flag { kCubes = 11, kVectorsArrived, kCubesArrived, kVectors };
  constexpr bool kIsMixed = kCores == SyncCoreType::Mix;
  pipe_barrier(PIPE_ALL);
  if constexpr (kOnCube && kCores != SyncCoreType::AIVOnly) {
    if constexpr (kIsMixed) {
      wait_flag_dev(kVectorsArrived);
    }
    SignalCores(PIPE_FIX, CoreGroup::kAllOfOneType, kCubes);
    wait_flag_dev(kCubes);
    if constexpr (kIsMixed) {
      SignalCores(PIPE_MTE3, CoreGroup::kOneBlock, kCubesArrived);
    }
  } else if constexpr (!kOnCube && kIsMixed) {
    SignalCores(PIPE_MTE3, CoreGroup::kOneBlock, kVectorsArrived);
    wait_flag_dev(kCubesArrived);
  } else if constexpr (!kOnCube && kCores == SyncCoreType::AIVOnly) {
    SignalCores(PIPE_MTE3, CoreGroup::kAllOfOneType, kVectors);
    wait_flag_dev(kVectors);
  }
}

// The software form counts arrivals in the workspace's first word. Only its effect is modelled.
template <SyncAllMode kMode, SyncCoreType kCores = SyncCoreType::AIVOnly, typename Workspace,
          std::enable_if_t<is_global_data_v<Workspace>, int> = 0>
PTO_INST void SYNCALL(Workspace& gmWorkspace, int32_t usedCores = 0) {
  using ksan::tiles::kOnCube;
  if constexpr (kMode == SyncAllMode::Hard) {
    SYNCALL<kCores>();
  } else if constexpr (kCores != (kOnCube ? SyncCoreType::AIVOnly : SyncCoreType::AICOnly)) {
    constexpr int64_t kCoresOfMixedBlock = 3;
    const int64_t per_block = kCores == SyncCoreType::Mix ? kCoresOfMixedBlock : get_subblockdim();
    const uint32_t cores = usedCores != 0 ? usedCores : get_block_num() * per_block;
    const uint64_t counter = ksan::Address(gmWorkspace.data());
    pipe_barrier(PIPE_ALL);
    ksan_sync_workspace(counter, sizeof(int32_t), 1);
    const uint64_t round = ksan_sync_ticket(counter) / cores;
    ksan_sync_arrive(counter, round);
    ksan_sync_await("SYNCALL", counter, round, cores);
  }
}

}  // namespace pto
