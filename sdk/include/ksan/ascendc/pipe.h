// TPipe, which owns a core's on-chip memory and event ids, and the allocator that does without it.
#pragma once

#include "ksan/ascendc/pool.h"
#include "ksan/ascendc/system.h"

namespace AscendC {

class TPipe {
 public:
  __aicore__ TPipe() { Init(); }
  __aicore__ ~TPipe() {
    if (is_open_) {
      Destroy();
    }
  }
  TPipe(const TPipe&) = delete;
  TPipe& operator=(const TPipe&) = delete;

  __aicore__ void Init() {
    InitSocState();
    Rewind();
    ksan_set_block_pointer(KSAN_PIPE_OBJECT, this);
    is_open_ = true;
    for (int32_t id = 0; id < kPresetFlags; ++id) {
      SetFlag<HardEvent::M_MTE1>(AllocEventID<HardEvent::M_MTE1>());
    }
  }
  __aicore__ void Reset() {
    ksan_queues_reset();
    InitSocState();
    Rewind();
    for (int32_t id = 0; id < kPresetFlags; ++id) {
      AllocEventID<HardEvent::M_MTE1>();
    }
  }
  __aicore__ void DestroyWithoutPipeAll() {
    ksan_queues_reset();
    for (int32_t id = 0; id < kPresetFlags; ++id) {
      WaitFlag<HardEvent::M_MTE1>(id);
    }
    is_open_ = false;
  }
  __aicore__ void Destroy() {
    DestroyWithoutPipeAll();
    pipe_barrier(PIPE_ALL);
  }

  template <class Queue>
  __aicore__ bool InitBuffer(Queue& que, uint8_t num, uint32_t len) {
    const uint32_t bytes = ksan::WholeBlocks(len);
    ksan_pool.CountBuffers(num, ksan::Pool::kMaxBuffers);
    uint32_t address = 0;
    if constexpr (Queue::kPosition == TPosition::TSCM) {
      address = TakeFromTop(num * bytes, Queue::kIsSharedByBlock);
    } else {
      address = Take(Queue::kPosition, num * bytes);
    }
    ksan::GiveBuffers(this, que, address, num, bytes);
    return true;
  }
  template <TPosition bufPos>
  __aicore__ bool InitBuffer(TBuf<bufPos>& buf, uint32_t len) {
    return InitBuffer(buf, 1, len);
  }
  // Each tuple is a buffer's address and length.
  template <class Queue, class U, class V, class... Addrs>
  __aicore__ bool InitBuffer(Queue& que, const Std::tuple<U, V>& addr0, const Addrs&... addrs) {
    ksan_pool.CountBuffers(1 + sizeof...(addrs), ksan::Pool::kMaxBuffers);
    que.InitStartBufHandle(nullptr, 1 + sizeof...(addrs), Std::get<1>(addr0));
    que.InitBufHandle(this, 0, nullptr, Std::get<0>(addr0), Std::get<1>(addr0));
    (que.InitBufHandle(this, 0, nullptr, Std::get<0>(addrs), Std::get<1>(addrs)), ...);
    return true;
  }

  template <class Pool>
  __aicore__ bool InitBufPool(Pool& bufPool, uint32_t len) {
    bufPool.ksan_pool.Place(Take(Pool::poolPos, ksan::WholeBlocks(len)), ksan::WholeBlocks(len));
    return true;
  }
  template <class Pool, class Shared>
  __aicore__ bool InitBufPool(Pool& bufPool, uint32_t len, Shared& shareBuf) {
    bufPool.ksan_pool.Share(shareBuf.ksan_pool, len);
    return true;
  }

  // Does not reserve the id: two fetches in a row give the same one.
  __aicore__ TEventID FetchEventID(HardEvent evt) { return EventId(ksan::PipesOf(evt), false); }
  template <HardEvent evt>
  __aicore__ TEventID FetchEventID() {
    return FetchEventID(evt);
  }
  template <HardEvent evt>
  __aicore__ TEventID AllocEventID() {
    return EventId(ksan::PipesOf(evt), true);
  }
  template <HardEvent evt>
  __aicore__ void ReleaseEventID(TEventID id) {
    ksan_event_id_release(ksan::PipesOf(evt).producer, ksan::PipesOf(evt).consumer, id);
  }

  // The first address in the position's memory that no buffer has.
  __aicore__ uint32_t GetFreeAddress(TPosition position) const {
    return next_[ksan::SpaceOf(position)];
  }

  ksan::Pool ksan_pool;
  uint32_t ksan_matmul_start[2];  // In L1 and L0C, which all Matmul objects share.

 private:
  // On a cube core, Matmul counts on these being set between its calls.
  static constexpr int32_t kPresetFlags = g_coreType == AIC ? 3 : 0;

  __aicore__ static TEventID EventId(KsanHandover pipes, bool reserve) {
    return static_cast<TEventID>(ksan_event_id_fetch(pipes.producer, pipes.consumer, reserve));
  }

  __aicore__ uint32_t Take(TPosition position, uint32_t bytes) {
    uint32_t& next = next_[ksan::SpaceOf(position)];
    next += bytes;
    return next - bytes;
  }

  __aicore__ uint32_t TakeFromTop(uint32_t bytes, bool is_shared) {
    l1_top_ -= bytes * (is_shared ? 1 : GetTaskRatio());
    return l1_top_ + bytes * (is_shared ? 0 : GetSubBlockIdx());
  }

  __aicore__ void Rewind() {
    l1_top_ = ASC_L1_SIZE;
    ksan_matmul_start[0] = ksan_matmul_start[1] = UINT32_MAX;
    ksan_pool.Place(0, 0);
    for (uint32_t& next : next_) {
      next = 0;
    }
  }

  uint32_t next_[static_cast<int>(Hardware::MAX)];
  uint32_t l1_top_ = 0;
  bool is_open_ = false;
};

// The UB that no buffer has, up to the scratch that some calls keep for themselves.
template <typename T, TPosition pos>
__aicore__ inline bool PopStackBuffer(LocalTensor<T>& popLocal) {
  static_assert(GetPhyType(pos) == Hardware::UB, "ksan models PopStackBuffer on UB alone");
  const auto* pipe = static_cast<TPipe*>(ksan_block_pointer(KSAN_PIPE_OBJECT));
  const uint32_t start = pipe != nullptr ? pipe->GetFreeAddress(pos) : 0;
  const uint32_t end = start < TMP_UB_OFFSET ? TMP_UB_OFFSET : TOTAL_UB_SIZE;
  popLocal = LocalTensor<T>(KSAN_FREE_SPACE, pos, start, start < end ? end - start : 0);
  return start < end;
}

template <Hardware hard = Hardware::UB>
class LocalMemAllocator {
 public:
  __aicore__ uint32_t GetCurAddr() const { return next_; }

  // Packs tensors with no padding, so an odd length misaligns the next one.
  template <TPosition pos, class DataType>
  __aicore__ LocalTensor<DataType> Alloc(uint32_t tileSize) {
    static_assert(GetPhyType(pos) == hard, "the position is not in the allocator's memory");
    const uint32_t bytes = ksan::BytesOf<DataType>(tileSize);
    next_ += bytes;
    return LocalTensor<DataType>(KSAN_ALLOCATED_TENSOR, pos, next_ - bytes, bytes);
  }
  template <TPosition pos, class DataType, uint32_t tileSize>
  __aicore__ LocalTensor<DataType> Alloc() {
    return Alloc<pos, DataType>(tileSize);
  }
  template <class DataType>
  __aicore__ LocalTensor<DataType> Alloc(uint32_t tileSize) {
    return Alloc<ksan::PositionIn(hard), DataType>(tileSize);
  }
  template <class DataType, uint32_t tileSize>
  __aicore__ LocalTensor<DataType> Alloc() {
    return Alloc<DataType>(tileSize);
  }

 private:
  uint32_t next_ = 0;
};

}  // namespace AscendC

// Kernels call this both with and without the namespace.
__aicore__ inline AscendC::TPipe* GetTPipePtr() {
  return static_cast<AscendC::TPipe*>(ksan_block_pointer(KSAN_PIPE_OBJECT));
}

namespace AscendC {
using ::GetTPipePtr;  // NOLINT(misc-unused-using-decls)
}
