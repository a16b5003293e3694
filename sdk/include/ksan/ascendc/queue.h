// Queues and scratch buffers. Their state lives in the runtime, which judges each use.
#pragma once

#include "ksan/ascendc/tensor.h"

namespace ksan {

// The positions alone choose a queue's flags, whatever pipes really touch its buffers.
__aicore__ constexpr KsanHandover HandoverOf(AscendC::TPosition from, AscendC::TPosition to) {
  const uint32_t target = SpaceOf(to);
  const KsanPipe user = target == KSAN_UB   ? KSAN_PIPE_V
                        : target == KSAN_L1 ? KSAN_PIPE_MTE1
                        : target == KSAN_FB ? KSAN_PIPE_FIX
                                            : KSAN_PIPE_M;
  switch (SpaceOf(from)) {
    case KSAN_GM:
      return {KSAN_PIPE_MTE2, user};
    case KSAN_L1:
      return {KSAN_PIPE_MTE1, user};
    case KSAN_UB:
      return target == KSAN_UB   ? KsanHandover{KSAN_PIPE_MTE2, KSAN_PIPE_MTE3}
             : target == KSAN_GM ? KsanHandover{KSAN_PIPE_V, KSAN_PIPE_MTE3}
                                 : KsanHandover{KSAN_PIPE_MTE3, user};
    default:
      return {KSAN_PIPE_M, KSAN_PIPE_FIX};
  }
}

// A TQue's one position stands for a path, which leads out of these and into the others.
__aicore__ constexpr bool IsOutbound(AscendC::TPosition position) {
  using AscendC::TPosition;
  return position == TPosition::VECOUT || position == TPosition::CO1;
}

__aicore__ constexpr AscendC::TPosition SourceOf(AscendC::TPosition position) {
  using AscendC::TPosition;
  if (IsOutbound(position) || position == TPosition::VECCALC) {
    return position;
  }
  return SpaceOf(position) > KSAN_L1 ? TPosition::A1 : TPosition::GM;
}

__aicore__ constexpr AscendC::TPosition DestinationOf(AscendC::TPosition position) {
  return IsOutbound(position) ? AscendC::TPosition::GM : position;
}

}  // namespace ksan

namespace AscendC {

// But for scmBlockGroup, only other chips' layout conversions and compile-time tuning read these.
struct TQueConfig {
  bool nd2nz = false;
  bool nz2nd = false;
  bool scmBlockGroup = false;
  uint32_t bufferLen = 0;
  uint32_t bufferNumber = 0;
  uint32_t consumerSize = 0;
  TPosition consumer[8] = {};
  bool enableStaticEvtId = false;
  bool enableLoopQueue = false;
};

}  // namespace AscendC

namespace ksan {

__aicore__ constexpr bool IsSharedByBlock(int mask) { return (mask & 4) != 0; }
__aicore__ constexpr bool IsSharedByBlock(const AscendC::TQueConfig* config) {
  return config->scmBlockGroup;
}

}  // namespace ksan

namespace AscendC {

template <TPosition src, TPosition dst, int32_t depth, auto mask = 0>
class TQueBind {
 public:
  static constexpr TPosition kPosition =
      GetPhyType(dst) == Hardware::GM || src == TPosition::CO1 ? src : dst;
  static constexpr bool kIsSharedByBlock = ksan::IsSharedByBlock(mask);

  template <typename T>
  __aicore__ LocalTensor<T> AllocTensor() {
    return {ksan_queue_allocate(id_), kPosition};
  }
  template <typename T>
  __aicore__ void AllocTensor(LocalTensor<T>& tensor) {
    tensor = AllocTensor<T>();
  }

  template <typename T>
  __aicore__ void FreeTensor(const LocalTensor<T>& tensor) {
    constexpr KsanHandover kHandover = ksan::HandoverOf(src, dst);
    ksan_queue_free(tensor.view().buffer, kHandover);
  }

  template <TPosition srcUserPos, TPosition dstUserPos, typename T>
  __aicore__ bool EnQue(const LocalTensor<T>& tensor) {
    constexpr KsanHandover kHandover = ksan::HandoverOf(srcUserPos, dstUserPos);
    ksan_queue_push(id_, depth, tensor.view().buffer, kHandover);
    return true;
  }
  template <typename T>
  __aicore__ bool EnQue(const LocalTensor<T>& tensor) {
    return EnQue<src, dst, T>(tensor);
  }

  template <TPosition srcUserPos, TPosition dstUserPos, typename T>
  __aicore__ LocalTensor<T> DeQue() {
    constexpr KsanHandover kHandover = ksan::HandoverOf(srcUserPos, dstUserPos);
    return {ksan_queue_pop(id_, 0, kHandover), kPosition};
  }
  template <typename T>
  __aicore__ LocalTensor<T> DeQue() {
    return DeQue<src, dst, T>();
  }
  template <typename T>
  __aicore__ void DeQue(LocalTensor<T>& tensor) {
    constexpr KsanHandover kHandover = ksan::HandoverOf(src, dst);
    tensor = {ksan_queue_pop(id_, tensor.view().buffer, kHandover), kPosition};
  }

  __aicore__ int32_t GetTensorCountInQue() { return static_cast<int32_t>(ksan_queue_length(id_)); }
  __aicore__ bool HasTensorInQue() { return GetTensorCountInQue() > 0; }
  __aicore__ bool VacantInQue() { return GetTensorCountInQue() < depth; }
  __aicore__ bool HasIdleBuffer() { return ksan_queue_has_idle_buffer(id_) != 0; }
  __aicore__ void FreeAllEvent() { ksan_queue_settle(id_); }

  // A pool starts the queue afresh, and then gives it each buffer.
  __aicore__ void InitStartBufHandle(TBufHandle /*startBufhandle*/, uint8_t /*num*/,
                                     uint32_t /*len*/) {
    id_ = ksan_queue_create();
  }
  template <typename Pool>
  __aicore__ void InitBufHandle(Pool* bufPool, uint32_t /*index*/, TBufHandle /*bufhandle*/,
                                uint32_t curPoolAddr, uint32_t len) {
    ksan_queue_add_buffer(id_, ksan::SpaceOf(kPosition), curPoolAddr, len);
    bufPool->ksan_pool.Adopt(id_);
  }

 private:
  uint32_t id_ = 0;
};

template <TPosition pos, int32_t depth, auto mask = 0>
class TQue : public TQueBind<ksan::SourceOf(pos), ksan::DestinationOf(pos), depth, mask> {};

// Lies in L1, which a vector core reaches through its block's cube core.
template <TPosition pos, int32_t depth = 1, auto mask = 0>
using TSCM = TQueBind<pos, TPosition::TSCM, depth, mask>;

template <TPosition pos = TPosition::LCM>
class TBuf {
 public:
  static constexpr TPosition kPosition = pos;
  static constexpr bool kIsSharedByBlock = false;

  template <typename T>
  __aicore__ LocalTensor<T> Get() {
    return {view_, pos};
  }
  template <typename T>
  __aicore__ LocalTensor<T> Get(uint32_t len) {
    return GetWithOffset<T>(len, 0);
  }
  template <typename T>
  __aicore__ LocalTensor<T> GetWithOffset(uint32_t size, uint32_t bufOffset) {
    LocalTensor<T> tensor = Get<uint8_t>()[bufOffset].template ReinterpretCast<T>();
    tensor.SetSize(size);
    return tensor;
  }

  // A TBuf accepts a queue's calls, and synchronises nothing in them.
  template <typename T>
  __aicore__ LocalTensor<T> AllocTensor() {
    return Get<T>();
  }
  template <typename T>
  __aicore__ LocalTensor<T> DeQue() {
    return Get<T>();
  }
  template <typename T>
  __aicore__ void EnQue(const LocalTensor<T>& /*tensor*/) {}
  template <typename T>
  __aicore__ void FreeTensor(const LocalTensor<T>& /*tensor*/) {}

  __aicore__ void InitStartBufHandle(TBufHandle /*startBufhandle*/, uint8_t num, uint32_t /*len*/) {
    ksan::CheckRange("the number of a TBuf's buffers", num, 1, 1);
  }
  template <typename Pool>
  __aicore__ void InitBufHandle(Pool* /*bufPool*/, uint32_t /*index*/, TBufHandle /*bufhandle*/,
                                uint32_t curPoolAddr, uint32_t len) {
    constexpr uint32_t kSpace = ksan::SpaceOf(pos);
    view_ = {curPoolAddr, len, ksan_buffer_create(KSAN_SCRATCH_BUFFER, kSpace, curPoolAddr, len),
             kSpace};
  }

 private:
  KsanLocalTensor view_{KSAN_UNBOUND_ADDRESS, 0, 0, KSAN_UB};
};

}  // namespace AscendC
