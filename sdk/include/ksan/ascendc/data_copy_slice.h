// DataCopy of a slice of a tensor with up to eight dimensions, one row at a time.
#pragma once

#include "ksan/ascendc/data_copy.h"

namespace AscendC {

// Dimension 0 is the innermost. `stride` is the gap between the pieces that are taken.
struct SliceInfo {
  __aicore__ SliceInfo() {}
  __aicore__ SliceInfo(uint32_t startIndex, uint32_t endIndex, uint32_t stride, uint32_t burstLen,
                       uint32_t shapeValue = 0)
      : startIndex(startIndex),
        endIndex(endIndex),
        stride(stride),
        burstLen(burstLen),
        shapeValue(shapeValue) {}

  uint32_t startIndex = 0;
  uint32_t endIndex = 31;
  uint32_t stride = 0;
  uint32_t burstLen = 32;
  uint32_t shapeValue = 0;
};

}  // namespace AscendC

namespace ksan {

// One side of a sliced copy.
class Slice {
 public:
  static constexpr uint32_t kMaxDimensions = 8;

  // Without a shapeValue, the tensor's own shape counts.
  template <typename Tensor>
  __aicore__ Slice(const Tensor& tensor, const AscendC::SliceInfo* info, uint32_t dimensions,
                   uint32_t element_size)
      : address_(CopyAddress(tensor)),
        info_(info),
        dimensions_(dimensions),
        element_size_(element_size) {
    const AscendC::ShapeInfo shape = tensor.GetShapeInfo();
    for (uint32_t i = 0; i < dimensions; ++i) {
      const uint32_t own = i < shape.shapeDim ? shape.shape[i] : 0;
      extents_[i] = info[0].shapeValue != 0 ? info[i].shapeValue : own;
    }
  }

  // The first documented constraint that the slice breaks, or null.
  __aicore__ const char* Fault() const {
    for (uint32_t i = 0; i < dimensions_; ++i) {
      if (info_[i].startIndex > info_[i].endIndex ||
          (extents_[i] != 0 && info_[i].endIndex > extents_[i])) {
        return "a SliceInfo must have startIndex <= endIndex <= shapeValue";
      }
      if (extents_[i] == 0 && i + 1 < dimensions_) {
        return "a SliceInfo needs a shapeValue, or its tensor a ShapeInfo";
      }
      if (info_[i].burstLen == 0 || (i > 0 && info_[i].burstLen != 1)) {
        return "a SliceInfo's burstLen must be positive in dimension 0, and 1 in the others";
      }
    }
    return Span(0) % Period(0) == 0
               ? nullptr
               : "startIndex to endIndex must hold whole bursts and the gaps between them";
  }

  __aicore__ uint64_t Pieces(uint32_t i) const {
    return info_[i].startIndex <= info_[i].endIndex && Period(i) != 0 ? Span(i) / Period(i) : 0;
  }
  __aicore__ uint32_t BurstBytes() const { return info_[0].burstLen * kCopyBlock; }
  __aicore__ uint64_t BurstStride() const { return Period(0) * element_size_; }

  __aicore__ uint64_t Rows() const {
    uint64_t rows = 1;
    for (uint32_t i = 1; i < dimensions_; ++i) {
      rows *= Pieces(i);
    }
    return rows;
  }

  __aicore__ uint64_t RowAddress(uint64_t row) const {
    uint64_t element = info_[0].startIndex;
    uint64_t pitch = 1;
    for (uint32_t i = 1; i < dimensions_; ++i) {
      pitch *= extents_[i - 1];
      element += (info_[i].startIndex + row % Pieces(i) * Period(i)) * pitch;
      row /= Pieces(i);
    }
    return address_ + element * element_size_;
  }

 private:
  // In indices of dimension i: a piece with its gap, and the whole range with one more gap.
  __aicore__ uint64_t Period(uint32_t i) const {
    return uint64_t{info_[i].stride} + (i == 0 ? BurstBytes() / element_size_ : 1);
  }
  __aicore__ uint64_t Span(uint32_t i) const {
    return uint64_t{info_[i].endIndex} - info_[i].startIndex + 1 + info_[i].stride;
  }

  uint64_t address_;
  const AscendC::SliceInfo* info_;
  uint32_t dimensions_;
  uint32_t element_size_;
  uint32_t extents_[kMaxDimensions];
};

__aicore__ inline const char* SliceFault(const Slice& to, const Slice& from, const Slice& in_ub) {
  if (const char* fault = from.Fault() != nullptr ? from.Fault() : to.Fault()) {
    return fault;
  }
  if (to.BurstBytes() != from.BurstBytes()) {
    return "dstSliceInfo and srcSliceInfo must have the same burstLen";
  }
  if (to.Rows() < from.Rows()) {
    return "dstSliceInfo selects fewer rows than srcSliceInfo";
  }
  const bool aligned = from.Pieces(0) <= 1 || in_ub.BurstStride() % kCopyBlock == 0;
  return aligned ? nullptr : "a SliceInfo's stride in UB must be whole 32-byte blocks";
}

template <bool kInbound, uint32_t kElementSize, typename To, typename From>
__aicore__ inline void CopySlice(const To& dst, const From& src, const AscendC::SliceInfo* dst_info,
                                 const AscendC::SliceInfo* src_info, uint32_t dimensions) {
  if (!CheckRange("dimValue", dimensions, 1, Slice::kMaxDimensions)) {
    return;
  }
  const Slice to(dst, dst_info, dimensions, kElementSize);
  const Slice from(src, src_info, dimensions, kElementSize);
  if (const char* fault = SliceFault(to, from, kInbound ? to : from)) {
    ksan_invalid_parameter(fault);
  }
  for (uint64_t row = 0; row < from.Rows() && row < to.Rows(); ++row) {
    const KsanBursts bursts = {to.RowAddress(row), from.RowAddress(row),
                               to.BurstStride(),   from.BurstStride(),
                               from.BurstBytes(),  static_cast<uint32_t>(from.Pieces(0))};
    kInbound ? ksan_copy_in(&bursts, 1) : ksan_copy_out(&bursts, 1);
  }
}

}  // namespace ksan

namespace AscendC {

template <typename T>
__aicore__ inline void DataCopy(const LocalTensor<T>& dst, const GlobalTensor<T>& src,
                                const SliceInfo dstSliceInfo[], const SliceInfo srcSliceInfo[],
                                uint32_t dimValue = 1) {
  ksan::CopySlice<true, sizeof(T)>(dst, src, dstSliceInfo, srcSliceInfo, dimValue);
}

template <typename T>
__aicore__ inline void DataCopy(const GlobalTensor<T>& dst, const LocalTensor<T>& src,
                                const SliceInfo dstSliceInfo[], const SliceInfo srcSliceInfo[],
                                uint32_t dimValue = 1) {
  ksan::CopySlice<false, sizeof(T)>(dst, src, dstSliceInfo, srcSliceInfo, dimValue);
}

}  // namespace AscendC
