// A view of GM that remembers the pointer it was bound to.
#pragma once

#include "ksan/abi/buffers.h"
#include "ksan/ascendc/shape_info.h"
#include "ksan/ascendc/utility.h"

namespace AscendC {

enum class CacheMode {
  CACHE_MODE_DISABLE = 0,
  CACHE_MODE_NORMAL = 1,
  CACHE_MODE_LAST = 2,
  CACHE_MODE_PERSISTENT = 4
};
enum class CacheRwMode { READ = 1, WRITE = 2, RW = 3 };

template <typename T>
class GlobalTensor {
 public:
  using PrimType = T;

  __aicore__ GlobalTensor() {}  // Not defaulted, so that const objects need no initialiser.

  // `bufferSize` is no bound: kernels often pass a length that they then go past.
  __aicore__ void SetGlobalBuffer(__gm__ T* buffer, uint64_t bufferSize = 0) {
    view_ = {ksan::Address(buffer), ksan::Address(buffer), 1};
    size_ = bufferSize;
  }

  __aicore__ const __gm__ T* GetPhyAddr() const { return GetPhyAddr(0); }
  __aicore__ __gm__ T* GetPhyAddr(uint64_t offset) const {
    return reinterpret_cast<__gm__ T*>(view_.address + ksan::BytesOf<T>(offset));
  }
  __aicore__ uint64_t GetSize() const { return size_; }

  __aicore__ T GetValue(uint64_t offset) const {
    if constexpr (ksan::kBitsOf<T> == 4) {
      return {static_cast<uint8_t>(GetPhyAddr(offset)->storage >> (offset % 2 * 4) & 15)};
    } else {
      return *GetPhyAddr(offset);
    }
  }

  __aicore__ void SetValue(uint64_t offset, T value) const {
    if constexpr (ksan::kBitsOf<T> == 4) {
      const uint32_t shift = offset % 2 * 4;
      __gm__ uint8_t& pair = GetPhyAddr(offset)->storage;
      pair = (pair & ~(15 << shift)) | (value.storage & 15) << shift;
    } else {
      *GetPhyAddr(offset) = value;
    }
  }

  __aicore__ __gm__ T& operator()(uint64_t offset) const {
    ksan_element_of(KSAN_GM, &view_, ksan::Address(GetPhyAddr(offset)));
    return *GetPhyAddr(offset);
  }

  __aicore__ GlobalTensor operator[](uint64_t offset) const {
    GlobalTensor slice = *this;
    slice.view_.address += ksan::BytesOf<T>(offset);
    slice.size_ -= offset < size_ ? offset : size_;
    return slice;
  }

  template <typename U>
  __aicore__ GlobalTensor<U> ReinterpretCast() const {
    GlobalTensor<U> cast;
    cast.view_ = view_;
    cast.size_ = size_ * ksan::kBitsOf<T> / ksan::kBitsOf<U>;
    return cast;
  }

  // L2 is coherent, so the hint changes speed alone.
  template <CacheRwMode rwMode = CacheRwMode::RW>
  __aicore__ void SetL2CacheHint(CacheMode /*mode*/) {}

  __aicore__ ShapeInfo GetShapeInfo() const { return shape_; }
  __aicore__ void SetShapeInfo(const ShapeInfo& shapeInfo) { shape_ = shapeInfo; }

 private:
  template <typename U>
  friend class GlobalTensor;

  KsanGlobalTensor view_{};  // The plugin needs this first.
  uint64_t size_ = 0;
  ShapeInfo shape_;
};

}  // namespace AscendC

namespace ksan {

template <typename T>
__aicore__ inline __gm__ T* Gm(const AscendC::GlobalTensor<T>& tensor) {
  return tensor.GetPhyAddr(0);
}

}  // namespace ksan
