// Views of list attributes: a 64-bit count, followed in memory by the elements.
#pragma once

#include <cstddef>
#include <cstdint>

namespace gert {

class ContinuousVector {
 public:
  ContinuousVector(const ContinuousVector&) = delete;

  size_t GetSize() const { return size_; }
  size_t GetCapacity() const { return size_; }
  const void* GetData() const { return this + 1; }

 private:
  uint64_t size_;
};

template <typename T>
class TypedContinuousVector : public ContinuousVector {
 public:
  const T* GetData() const { return static_cast<const T*>(ContinuousVector::GetData()); }
};

// Its elements are the offsets of the rows, in 64-bit words from its start.
class ContinuousVectorVector : private TypedContinuousVector<uint64_t> {
 public:
  using ContinuousVector::GetSize;

  const ContinuousVector* Get(size_t index) const {
    const ContinuousVector* start = this;
    return index < GetSize() ? start + GetData()[index] : nullptr;
  }
};

}  // namespace gert
