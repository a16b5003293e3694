// Asks the runtime's recipe of a call for its scratch, so that the host and the checks agree.
#pragma once

#include <algorithm>

#include "graph/tensor.h"
#include "runtime/abi/advanced.h"

namespace ksan::tiling {

constexpr uint32_t kBlock = 32;

constexpr uint32_t AlignUp(uint32_t value, uint32_t unit) {
  return (value + unit - 1) / unit * unit;
}

// Elements of this size in a block. Sizes that no type has count as float's.
constexpr uint32_t PerBlock(uint32_t type_size) {
  return kBlock / (type_size == 1 || type_size == 2 ? type_size : 4);
}

// An unknown extent counts as 0.
inline uint32_t Dim(const ge::Shape& shape, size_t axis) {
  return std::clamp<int64_t>(shape.GetDim(axis), 0, UINT32_MAX);
}
inline uint32_t CountOf(const ge::Shape& shape) {
  return std::clamp<int64_t>(shape.GetShapeSize(), 0, UINT32_MAX);
}
inline uint32_t LastDim(const ge::Shape& shape) { return Dim(shape, shape.GetDimNum() - 1); }
inline uint32_t RowsOf(const ge::Shape& shape) {
  return LastDim(shape) != 0 ? CountOf(shape) / LastDim(shape) : 0;
}

class Query {
 public:
  // All tensors have elements of `type_size` bytes. The recipe's optional ones are absent.
  Query(const char* name, uint32_t type_size, uint32_t rows, uint32_t columns)
      : call_{.name = name, .rows = rows, .columns = columns, .used_columns = columns} {
    for (KsanSeriesTensor& tensor : call_.tensors) {
      tensor.type = TypeOf(type_size);
    }
  }
  // The shape's last axis is the row.
  Query(const char* name, uint32_t type_size, const ge::Shape& shape)
      : Query(name, type_size, RowsOf(shape), LastDim(shape)) {}

  Query& Size(int tensor, uint32_t type_size) { return Type(tensor, TypeOf(type_size)); }
  Query& Type(int tensor, KsanType type) {
    call_.tensors[tensor].type = type;
    return *this;
  }
  Query& Given(int tensor, bool is_given) {
    call_.tensors[tensor].is_given = is_given ? 1 : 0;
    return *this;
  }
  Query& Used(uint32_t columns) {
    call_.used_columns = columns;
    return *this;
  }
  Query& Extents(std::initializer_list<uint32_t> extents) {
    std::ranges::copy(extents, call_.extents);
    return *this;
  }
  Query& Flag(KsanSeriesFlag flag, bool is_set) {
    call_.flags |= is_set ? flag : 0;
    return *this;
  }
  Query& Reusing(bool is_set) { return Flag(KSAN_SERIES_REUSES_SOURCE, is_set); }

  uint32_t rows() const { return call_.rows; }
  uint32_t columns() const { return call_.columns; }
  uint32_t Least() const {
    return std::min<uint64_t>(ksan_series_scratch(&call_).least, UINT32_MAX);
  }
  uint32_t Most() const { return std::min<uint64_t>(ksan_series_scratch(&call_).most, UINT32_MAX); }
  void Sizes(uint32_t& most, uint32_t& least) const {
    most = Most();
    least = Least();
  }

  // How many rows at a time `bytes` of scratch have room for.
  uint32_t RowsIn(uint32_t bytes) const {
    const KsanScratchSize size = ksan_series_scratch(&call_);
    if (bytes < size.least || size.row == 0) {
      return 0;
    }
    return bytes >= size.most ? rows() : std::max<uint64_t>((bytes - size.fixed) / size.row, 1);
  }

 private:
  static KsanType TypeOf(uint32_t size) {
    return size == 1 ? KSAN_U8 : size == 2 ? KSAN_F16 : KSAN_F32;
  }

  KsanSeries call_;
};

}  // namespace ksan::tiling
