// The bytes that a tiling function hands to its kernel.
#pragma once

#include <cstddef>
#include <cstring>

#include "graph/ge_error_codes.h"

namespace gert {

class TilingData {
 public:
  TilingData(void* data, size_t capacity) : data_(data), capacity_(capacity) {}
  TilingData(const TilingData&) = delete;

  void* GetData() { return data_; }
  const void* GetData() const { return data_; }
  size_t GetCapacity() const { return capacity_; }
  size_t GetDataSize() const { return size_; }
  void SetDataSize(size_t size) { size_ = size; }

  template <typename T>
  ge::graphStatus Append(const T* values, size_t count) {
    if (size_ > capacity_ || count > (capacity_ - size_) / sizeof(T)) {
      return ge::GRAPH_FAILED;
    }
    memcpy(static_cast<char*>(data_) + size_, values, count * sizeof(T));
    size_ += count * sizeof(T);
    return ge::GRAPH_SUCCESS;
  }

  template <typename T>
  ge::graphStatus Append(const T& value) {
    return Append(&value, 1);
  }

 private:
  void* data_;
  size_t capacity_;
  size_t size_ = 0;
};

}  // namespace gert
