// Fills GM with one value, staged in the UB that no buffer has claimed yet.
#pragma once

#include "ksan/ascendc/data_copy_pad.h"
#include "ksan/ascendc/pipe.h"
#include "ksan/ascendc/vector_fill.h"

namespace ksan {

// Callers inherit the flag from V to MTE3, and must order their own use of the staging area.
template <typename T>
__aicore__ inline void FillThroughUb(const AscendC::GlobalTensor<T>& to, uint64_t count, T value,
                                     uint32_t stage_bytes) {
  AscendC::LocalTensor<T> stage;
  if (!AscendC::PopStackBuffer<T, AscendC::TPosition::LCM>(stage) || stage.GetSize() == 0) {
    ksan_invalid_parameter("filling GM needs free UB; do it before InitBuffer has claimed it all");
    return;
  }
  const uint32_t limit = stage_bytes / sizeof(T);
  const uint32_t staged = stage.GetSize() < limit ? stage.GetSize() : limit;
  AscendC::Duplicate(stage, value, static_cast<int32_t>(staged));
  Handshake<AscendC::HardEvent::V_MTE3>();
  for (uint64_t done = 0; done < count; done += staged) {
    const auto bytes =
        static_cast<uint32_t>((count - done < staged ? count - done : staged) * sizeof(T));
    AscendC::DataCopyPad(to[done], stage, AscendC::DataCopyExtParams(1, bytes, 0, 0, 0));
  }
}

}  // namespace ksan

namespace AscendC {

template <typename T>
__aicore__ inline void InitOutput(GlobalTensor<T> gmWorkspaceAddr, uint32_t size, T value = 0) {
  ksan::FillThroughUb(gmWorkspaceAddr, size, value, /*stage_bytes=*/255 * 32);
}

template <typename T>
__aicore__ inline void Fill(GlobalTensor<T>& gmWorkspaceAddr, uint64_t size, T value) {
  ksan::FillThroughUb(gmWorkspaceAddr, size, value, /*stage_bytes=*/255 * 256);
  PipeBarrier<PIPE_MTE3>();
}

template <typename T>
__aicore__ inline void InitGlobalMemory(GlobalTensor<T>& gmWorkspaceAddr, uint64_t size, T value) {
  Fill(gmWorkspaceAddr, size, value);
}

}  // namespace AscendC
