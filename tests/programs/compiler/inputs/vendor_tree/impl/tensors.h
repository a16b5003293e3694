#pragma once

#include <cstdint>

enum KernelMetaType : uint8_t { KERNEL_TYPE_AIV_ONLY };

namespace __asc_aicore {
__aicore__ inline uint64_t clock() { return 0; }
}  // namespace __asc_aicore

namespace AscendC {

enum class TPosition : uint8_t { GM, VECIN, VECOUT, VECCALC };
enum class Hardware : uint8_t { GM, UB };
constexpr Hardware GetPhyType(TPosition at) {
  return at == TPosition::GM ? Hardware::GM : Hardware::UB;
}
constexpr TPosition GetPosition(TPosition from, TPosition to) {
  return from == TPosition::GM ? to : from;
}

struct TBuffAddr {
  uint32_t dataLen;
  uint32_t bufferAddr;
  uint8_t* bufferHandle;
  uint8_t logicPos;
};

template <typename T>
class BaseLocalTensor {
 public:
  __aicore__ void SetAddr(const TBuffAddr& address) { address_ = address; }

  TBuffAddr address_;
};

template <typename T>
class LocalTensor : public BaseLocalTensor<T> {
 public:
  using PrimType = T;

  __aicore__ LocalTensor() {}
  __aicore__ LocalTensor(TPosition at, uint32_t address, uint32_t count) {
    this->address_.dataLen = count * sizeof(T);
    this->address_.bufferAddr = address;
    this->address_.logicPos = static_cast<uint8_t>(at);
  }
  __aicore__ uint64_t GetPhyAddr(uint32_t index = 0) const {
    return this->address_.bufferAddr + index * sizeof(T);
  }
  __aicore__ __inout_pipe__(S) T GetValue(uint32_t index) const {
    return *reinterpret_cast<__ubuf__ T*>(GetPhyAddr(index));
  }
  __aicore__ LocalTensor operator[](uint32_t index) const {
    LocalTensor slice = *this;
    slice.address_.bufferAddr = GetPhyAddr(index);
    return slice;
  }
};

template <typename T>
class GlobalTensor {
 public:
  using PrimType = T;

  __aicore__ GlobalTensor() {}
  __aicore__ void SetGlobalBuffer(__gm__ T* buffer) { address_ = oriAddress_ = buffer; }
  __aicore__ GlobalTensor operator[](uint64_t index) const {
    GlobalTensor slice = *this;
    slice.address_ = slice.oriAddress_ = address_ + index;
    return slice;
  }

  __gm__ T* address_;
  __gm__ T* oriAddress_;
  uint64_t bufferSize_;
};

}  // namespace AscendC
