// Ranges of on-chip memory that are cut into buffers, in the order of the calls.
#pragma once

#include "ksan/ascendc/queue.h"

namespace ksan {

__aicore__ constexpr uint32_t WholeBlocks(uint32_t bytes) { return (bytes + 31) / 32 * 32; }

struct Pool {
  static constexpr uint32_t kMaxBuffers = 64;

  uint32_t start = 0;
  uint32_t length = 0;
  uint32_t next = 0;
  uint32_t buffers = 0;
  uint32_t queue_count = 0;
  uint32_t queues[kMaxBuffers];

  __aicore__ void Place(uint32_t address, uint32_t bytes) {
    start = next = address;
    length = bytes;
    buffers = queue_count = 0;
  }

  // Returns the address of the next `bytes`, which are whole blocks.
  __aicore__ uint32_t Take(uint32_t bytes) {
    next += bytes;
    return next - bytes;
  }

  __aicore__ void Adopt(uint32_t queue) {
    if (queue_count < kMaxBuffers && (queue_count == 0 || queues[queue_count - 1] != queue)) {
      queues[queue_count++] = queue;
    }
  }

  // Waits only for the flags of freed buffers; it is no barrier.
  __aicore__ void Reset() {
    for (uint32_t i = 0; i < queue_count; ++i) {
      ksan_queue_settle(queues[i]);
    }
    Place(start, length);
  }

  __aicore__ void CountBuffers(uint32_t added, uint32_t limit) {
    buffers += added;
    CheckRange("the number of buffers", buffers, 0, limit);
  }

  __aicore__ void Share(const Pool& other, uint32_t len) {
    CheckRange("the length of a pool that shares another", len, 0, other.length);
    Place(other.start, WholeBlocks(len));
  }
};

// Gives `holder`, a queue or a TBuf, `num` buffers that lie side by side from `address`.
template <typename Owner, typename Holder>
__aicore__ inline void GiveBuffers(Owner* owner, Holder& holder, uint32_t address, uint8_t num,
                                   uint32_t bytes) {
  holder.InitStartBufHandle(nullptr, num, bytes);
  for (uint32_t i = 0; i < num; ++i) {
    holder.InitBufHandle(owner, i, nullptr, address + i * bytes, bytes);
  }
}

}  // namespace ksan

namespace AscendC {

inline constexpr uint32_t defaultBufIDSize = 4;

template <TPosition pos, uint32_t bufIDSize = defaultBufIDSize>
class TBufPool {
 public:
  static constexpr TPosition poolPos = pos;

  template <class Queue>
  __aicore__ bool InitBuffer(Queue& que, uint8_t num, uint32_t len) {
    static_assert(ksan::SpaceOf(Queue::kPosition) == ksan::SpaceOf(pos),
                  "a buffer must lie in the same memory as its TBufPool");
    ksan_pool.CountBuffers(num, bufIDSize);
    ksan::GiveBuffers(this, que, Take(num * ksan::WholeBlocks(len)), num, ksan::WholeBlocks(len));
    return true;
  }
  template <TPosition bufPos>
  __aicore__ bool InitBuffer(TBuf<bufPos>& buf, uint32_t len) {
    return InitBuffer(buf, 1, len);
  }

  template <class Pool>
  __aicore__ bool InitBufPool(Pool& bufPool, uint32_t len) {
    bufPool.ksan_pool.Place(Take(ksan::WholeBlocks(len)), ksan::WholeBlocks(len));
    return true;
  }
  template <class Pool, class Shared>
  __aicore__ bool InitBufPool(Pool& bufPool, uint32_t len, Shared& shareBuf) {
    bufPool.ksan_pool.Share(shareBuf.ksan_pool, len);
    return true;
  }

  __aicore__ void Reset() { ksan_pool.Reset(); }

  ksan::Pool ksan_pool;

 private:
  __aicore__ uint32_t Take(uint32_t bytes) {
    const uint32_t address = ksan_pool.Take(bytes);
    ksan::CheckRange("the number of bytes taken from the TBufPool",
                     ksan_pool.next - ksan_pool.start, 0, ksan_pool.length);
    return address;
  }
};

}  // namespace AscendC

// Makes the enclosing class a pool that does its own cutting. Buffers here need no handles.
#define EXTERN_IMPL_BUFPOOL(EXT_BUFPOOL, POSITION, BUFID_SIZE)                      \
 public:                                                                            \
  static constexpr AscendC::TPosition poolPos = POSITION;                           \
  ksan::Pool ksan_pool;                                                             \
  __aicore__ void Init() { ksan_pool.Place(0, 0); }                                 \
  __aicore__ void Reset() { ksan_pool.Reset(); }                                    \
  __aicore__ uint32_t GetCurAddr() { return ksan_pool.next; }                       \
  __aicore__ void SetCurAddr(uint32_t curAddr) { ksan_pool.next = curAddr; }        \
  __aicore__ uint8_t GetCurBufSize() { return ksan_pool.buffers; }                  \
  __aicore__ void SetCurBufSize(uint8_t size) { ksan_pool.buffers = size; }         \
  __aicore__ AscendC::TBufHandle GetBufHandle(uint8_t offset) {                     \
    ksan::CheckRange("the offset of a buffer handle", offset, 0, (BUFID_SIZE) - 1); \
    return nullptr;                                                                 \
  }
