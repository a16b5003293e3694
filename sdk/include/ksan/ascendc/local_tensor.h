// A view of on-chip memory that remembers the buffer it came from.
#pragma once

#include "ksan/abi/buffers.h"
#include "ksan/ascendc/position.h"
#include "ksan/ascendc/shape_info.h"
#include "ksan/ascendc/utility.h"

namespace AscendC {

using TTagType = int32_t;
using TBufHandle = uint8_t*;

struct TBuffAddr {
  uint32_t dataLen = 0;
  uint32_t bufferAddr = 0;
  TBufHandle bufferHandle = nullptr;
  uint8_t logicPos = static_cast<uint8_t>(TPosition::VECCALC);
};

template <typename T>
class LocalTensor {
 public:
  using PrimType = T;

  __aicore__ LocalTensor() {}  // Not defaulted, so that const objects need no initialiser.
  __aicore__ LocalTensor(TPosition pos, uint32_t addr, uint32_t tileSize)
      : LocalTensor(KSAN_PLACED_TENSOR, pos, addr, ksan::BytesOf<T>(tileSize)) {}

  // These two and view() are for the bundled headers.
  __aicore__ LocalTensor(KsanLocalTensor view, TPosition pos) : view_(view), position_(pos) {}
  __aicore__ LocalTensor(KsanBufferKind kind, TPosition pos, uint32_t address, uint32_t bytes)
      : view_{address, bytes, ksan_buffer_create(kind, ksan::SpaceOf(pos), address, bytes),
              ksan::SpaceOf(pos)},
        position_(pos) {}
  __aicore__ const KsanLocalTensor& view() const { return view_; }

  __aicore__ uint64_t GetPhyAddr() const { return view_.address; }
  __aicore__ uint64_t GetPhyAddr(uint32_t offset) const {
    return static_cast<uint32_t>(view_.address + ksan::BytesOf<T>(offset));
  }
  __aicore__ int32_t GetPosition() const { return static_cast<int32_t>(position_); }
  __aicore__ uint32_t GetLength() const { return view_.length; }
  __aicore__ uint32_t GetSize() const { return uint64_t{view_.length} * 8 / ksan::kBitsOf<T>; }
  __aicore__ void SetSize(uint32_t size) { view_.length = ksan::BytesOf<T>(size); }
  __aicore__ void SetBufferLen(uint32_t dataLen) { view_.length = dataLen; }

  __aicore__ T GetValue(uint32_t index) const {
    if (IsOnOtherCore()) {
      return T{};
    }
    if constexpr (ksan::kBitsOf<T> == 4) {
      return {static_cast<uint8_t>(*At<uint8_t>(index) >> (index % 2 * 4) & 15)};
    } else {
      return *At<T>(index);
    }
  }

  template <typename U>
  __aicore__ void SetValue(uint32_t index, U value) const {
    if (IsOnOtherCore()) {
      return;
    }
    if constexpr (ksan::kBitsOf<T> == 4) {
      const uint32_t shift = index % 2 * 4;
      *At<uint8_t>(index) = (*At<uint8_t>(index) & ~(15 << shift)) | (value.storage & 15) << shift;
    } else {
      *At<T>(index) = static_cast<T>(value);
    }
  }

  __aicore__ __ubuf__ T& operator()(uint32_t offset) const {
    ksan_element_of(KSAN_UB, &view_, GetPhyAddr(offset));
    return *At<T>(offset);
  }

  __aicore__ LocalTensor operator[](uint32_t offset) const {
    LocalTensor slice = *this;
    const auto skipped = static_cast<uint32_t>(ksan::BytesOf<T>(offset));
    slice.view_.address += skipped;
    slice.view_.length -= skipped < view_.length ? skipped : view_.length;
    return slice;
  }

  // Runs what an operator on whole tensors gave.
  template <typename Expression, typename = decltype(Expression::assign_to)>
  __aicore__ void operator=(const Expression& expression) const {
    expression.assign_to(*this);
  }

  template <typename U>
  __aicore__ LocalTensor<U> ReinterpretCast() const {
    return LocalTensor<U>(view_, position_);
  }

  template <typename S>
  __aicore__ void SetAddrWithOffset(LocalTensor<S>& src, uint32_t offset) {
    *this = src[offset].template ReinterpretCast<T>();
  }

  // Callers of this seldom fill in a true length, so the tensor gets no bound of its own.
  __aicore__ void SetAddr(const TBuffAddr& address) {
    position_ = static_cast<TPosition>(address.logicPos);
    view_ = {address.bufferAddr, address.dataLen, 0, ksan::SpaceOf(position_)};
  }
  __aicore__ void InitBuffer(uint32_t bufferOffset, uint32_t bufferSize) {
    view_ = {bufferOffset, static_cast<uint32_t>(ksan::BytesOf<T>(bufferSize)), 0, view_.space};
  }

  __aicore__ ShapeInfo GetShapeInfo() const { return shape_; }
  __aicore__ void SetShapeInfo(const ShapeInfo& shapeInfo) { shape_ = shapeInfo; }

  // The tag belongs to the buffer, so it passes through a queue.
  __aicore__ TTagType GetUserTag() const { return ksan_buffer_tag(view_.buffer); }
  __aicore__ void SetUserTag(TTagType tag) { ksan_set_buffer_tag(view_.buffer, tag); }

 private:
  __aicore__ bool IsOnOtherCore() const { return g_coreType == AIC && view_.space == KSAN_UB; }

  template <typename U>
  __aicore__ __ubuf__ U* At(uint32_t index) const {
    if (view_.space != KSAN_UB) {
      ksan_unsupported("scalar access to an on-chip memory other than UB");
    }
    return reinterpret_cast<__ubuf__ U*>(GetPhyAddr(index));
  }

  KsanLocalTensor view_{KSAN_UNBOUND_ADDRESS, 0, 0, KSAN_UB};  // The plugin needs this first.
  TPosition position_ = TPosition::VECCALC;
  ShapeInfo shape_;
};

}  // namespace AscendC

namespace ksan {

template <typename T>
__aicore__ inline __ubuf__ T* Ub(const AscendC::LocalTensor<T>& tensor) {
  if (tensor.view().space != KSAN_UB) {
    ksan_invalid_parameter("an operand lies in another memory than UB");
  }
  return reinterpret_cast<__ubuf__ T*>(tensor.GetPhyAddr());
}

}  // namespace ksan
