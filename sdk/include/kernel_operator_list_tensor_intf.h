// A list of tensors in GM, laid out in 64-bit words:
//   the offset in bytes of the pointers;
//   for each tensor, its rank (low half) and its index (high half), then its extents;
//   for each tensor, its pointer.
// All tensors have one rank. The first index may hold the length of the list in place of 0.
#pragma once

#include "kernel_operator.h"

namespace AscendC {

template <typename T>
class TensorDesc {
 public:
  __aicore__ void SetShapeAddr(uint64_t* shapePtr) { shape_ = shapePtr; }
  __aicore__ uint64_t GetDim() const { return rank_; }
  __aicore__ uint64_t GetIndex() const { return index_; }
  __aicore__ __gm__ T* GetDataPtr() const { return data_; }

  __aicore__ uint64_t GetShape(uint32_t offset) const {
    return ksan::CheckRange("offset", offset, 0, int64_t{rank_} - 1) ? shape_[offset] : 0;
  }

  __aicore__ GlobalTensor<T> GetDataObj() const {
    uint64_t elements = 1;
    for (uint32_t i = 0; i < rank_; ++i) {
      elements *= shape_[i];
    }
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(data_, elements);
    return tensor;
  }

 private:
  friend class ListTensorDesc;

  uint32_t rank_ = 0;
  uint32_t index_ = 0;
  uint64_t* shape_ = nullptr;
  __gm__ T* data_ = nullptr;
};

class ListTensorDesc {
  static constexpr uint32_t kNotGiven = UINT32_MAX;

 public:
  __aicore__ ListTensorDesc() {}
  __aicore__ ListTensorDesc(__gm__ void* data, uint32_t length = kNotGiven,
                            uint32_t shapeSize = kNotGiven) {
    Init(data, length, shapeSize);
  }

  __aicore__ void Init(__gm__ void* data, uint32_t length = kNotGiven,
                       uint32_t shapeSize = kNotGiven) {
    const auto* words = static_cast<__gm__ const uint64_t*>(data);
    const uint64_t pointers_offset = words[0];
    shapes_ = words + 1;
    pointers_ = words + pointers_offset / sizeof(uint64_t);
    const uint64_t first = shapes_[0];
    rank_ = static_cast<uint32_t>(first);
    size_ = static_cast<uint32_t>(first >> 32 != 0 ? first >> 32
                                                   : (*(pointers_ - ShapeWords()) >> 32) + 1);
    if (length != kNotGiven && shapeSize != kNotGiven &&
        (shapeSize != size_ || length != pointers_offset + size_ * sizeof(uint64_t))) {
      ksan_invalid_parameter("length and shapeSize do not match the tensor list in GM");
    }
  }

  __aicore__ uint32_t GetSize() const { return size_; }

  template <typename T>
  __aicore__ __gm__ T* GetDataPtr(uint32_t index) const {
    ksan::CheckRange("index", index, 0, int64_t{size_} - 1);
    return reinterpret_cast<__gm__ T*>(pointers_[index]);
  }

  template <typename T>
  __aicore__ void GetDesc(TensorDesc<T>& desc, uint32_t index) const {
    desc.data_ = GetDataPtr<T>(index);
    desc.index_ = index;
    if (desc.shape_ == nullptr && rank_ != 0) {
      ksan_invalid_parameter("GetDesc needs a TensorDesc on which SetShapeAddr was called");
      return;
    }
    desc.rank_ = rank_;
    for (uint32_t i = 0; i < rank_; ++i) {
      desc.shape_[i] = shapes_[index * ShapeWords() + 1 + i];
    }
  }

 private:
  // A list without shapes still has one word in their place.
  __aicore__ uint64_t ShapeWords() const { return uint64_t{1} + (rank_ == 0 ? 1 : rank_); }

  __gm__ const uint64_t* shapes_ = nullptr;
  __gm__ const uint64_t* pointers_ = nullptr;
  uint32_t rank_ = 0;
  uint32_t size_ = 0;
};

}  // namespace AscendC
