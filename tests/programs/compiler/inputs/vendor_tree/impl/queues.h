// Each queue has one buffer, and drains the pipes at every step.
#pragma once

#include "tensors.h"

namespace AscendC {

struct TBufType {
  uint32_t address;
  uint32_t dataLen;
};

template <typename T>
__aicore__ inline LocalTensor<T> TensorOf(TBufType* record) {
  LocalTensor<T> tensor;
  tensor.SetAddr({record->dataLen, record->address, reinterpret_cast<uint8_t*>(record),
                  static_cast<uint8_t>(TPosition::VECCALC)});
  return tensor;
}

template <TPosition kFrom, TPosition kTo, int kDepth>
class TQueBind {
 public:
  template <typename T>
  __aicore__ LocalTensor<T> AllocTensor() {
    return TensorOf<T>(AllocBuffer());
  }
  template <typename T>
  __aicore__ void FreeTensor(LocalTensor<T>& tensor) {
    FreeBuffer(tensor.address_.bufferHandle);
  }
  template <typename T>
  __aicore__ void EnQue(const LocalTensor<T>& tensor) {
    EnQue(tensor.address_.bufferHandle);
  }
  template <typename T>
  __aicore__ LocalTensor<T> DeQue() {
    return TensorOf<T>(DeQue());
  }

  __aicore__ TBufType* AllocBuffer() { return bufStart; }
  __aicore__ void FreeBuffer(uint8_t* /*handle*/) { pipe_barrier(PIPE_ALL); }
  __aicore__ void EnQue(uint8_t* /*handle*/) { ++usedCount; }
  __aicore__ TBufType* DeQue() {
    --usedCount;
    pipe_barrier(PIPE_ALL);
    return bufStart;
  }

 protected:
  friend class TPipe;

  static constexpr TPosition srcPosition = kFrom;
  static constexpr TPosition dstPosition = kTo;
  static constexpr int queDepth = kDepth;
  TBufType* bufStart = nullptr;
  uint8_t bufNum = 0;
  uint8_t usedCount = 0;
};

template <TPosition kAt>
class TBuf : public TQueBind<kAt, kAt, 0> {
 public:
  template <typename T>
  __aicore__ LocalTensor<T> Get() {
    return TensorOf<T>(this->bufStart);
  }
};

class TPipe {
 public:
  template <typename Queue>
  __aicore__ void InitBuffer(Queue& queue, uint8_t count, uint32_t size) {
    queue.bufNum = count;
    queue.bufStart = Take(size);
  }
  template <TPosition kAt>
  __aicore__ void InitBuffer(TBuf<kAt>& buffer, uint32_t size) {
    buffer.bufStart = Take(size);
  }

 private:
  __aicore__ TBufType* Take(uint32_t size) {
    records_[count_] = {end_, size};
    end_ += size;
    return &records_[count_++];
  }

  TBufType records_[4] = {};
  uint32_t count_ = 0;
  uint32_t end_ = 0;
};

}  // namespace AscendC
