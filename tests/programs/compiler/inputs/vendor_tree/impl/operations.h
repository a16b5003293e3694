#pragma once

#include "tensors.h"

namespace AscendC {

template <typename T>
__aicore__ inline __ubuf__ T* Pointer(const LocalTensor<T>& tensor) {
  return reinterpret_cast<__ubuf__ T*>(tensor.GetPhyAddr());
}

template <typename T>
__aicore__ inline void DataCopy(const LocalTensor<T>& to, const GlobalTensor<T>& from,
                                uint32_t count) {
  copy_gm_to_ubuf(Pointer(to), from.address_, 0, 1, count * sizeof(T) / 32, 0, 0);
}

template <typename T>
__aicore__ inline void DataCopy(const GlobalTensor<T>& to, const LocalTensor<T>& from,
                                uint32_t count) {
  copy_ubuf_to_gm(to.address_, Pointer(from), 0, 1, count * sizeof(T) / 32, 0, 0);
}

template <typename T>
__aicore__ inline void Adds(const LocalTensor<T>& to, const LocalTensor<T>& from, T addend,
                            uint8_t repeats) {
  vadds(Pointer(to), Pointer(from), addend, repeats, 1, 1, 8, 8);
}

template <typename T>
__aicore__ inline void DumpTensor(const LocalTensor<T>& /*tensor*/, uint32_t /*label*/,
                                  uint32_t /*count*/) {
  trap();
}

}  // namespace AscendC
