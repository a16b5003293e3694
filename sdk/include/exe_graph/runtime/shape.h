// The extents of a tensor.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>

namespace gert {

struct Shape {
  static constexpr size_t kMaxDimNum = 25;
  static constexpr int64_t kInvalidDimValue = std::numeric_limits<int64_t>::min();

  Shape() = default;
  Shape(const std::initializer_list<int64_t>& dims) {
    if (dims.size() <= kMaxDimNum) {
      rank_ = dims.size();
      std::copy(dims.begin(), dims.end(), dims_);
    }
  }

  bool operator==(const Shape& other) const {
    return rank_ == other.rank_ && std::equal(dims_, dims_ + rank_, other.dims_);
  }
  bool operator!=(const Shape& other) const { return !(*this == other); }

  int64_t GetShapeSize() const {
    int64_t size = 1;
    for (size_t i = 0; i < rank_; ++i) {
      if (__builtin_mul_overflow(size, dims_[i], &size)) {
        return kInvalidDimValue;
      }
    }
    return size;
  }

  bool IsScalar() const { return rank_ == 0; }
  void SetScalar() { rank_ = 0; }
  size_t GetDimNum() const { return rank_; }
  void SetDimNum(size_t rank) { rank_ = rank < kMaxDimNum ? rank : +kMaxDimNum; }
  int64_t GetDim(size_t index) const {
    return index < kMaxDimNum ? dims_[index] : +kInvalidDimValue;
  }
  const int64_t& operator[](size_t index) const { return dims_[index]; }
  int64_t& operator[](size_t index) { return dims_[index]; }

  void SetDim(size_t index, int64_t value) {
    if (index < kMaxDimNum) {
      dims_[index] = value;
      rank_ = std::max(rank_, index + 1);
    }
  }

  Shape& AppendDim(int64_t value) {
    SetDim(rank_, value);
    return *this;
  }

 private:
  size_t rank_ = 0;
  int64_t dims_[kMaxDimNum] = {};
};

}  // namespace gert
