// How an operand of a series lies in UB, and its elements as floats.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/abi/common.h"

namespace ksan::runtime::advanced {

inline constexpr uint64_t kBlock = 32;    // Bytes.
inline constexpr uint64_t kRepeat = 256;  // Bytes.
inline constexpr uint64_t kFractal = 16;  // Elements along either side.

constexpr uint64_t CeilDiv(uint64_t value, uint64_t unit) {
  return unit == 0 ? 0 : (value + unit - 1) / unit;
}
constexpr uint64_t AlignUp(uint64_t value, uint64_t unit) { return CeilDiv(value, unit) * unit; }

struct Extent {
  uint64_t rows = 1;
  uint64_t columns = 1;
  uint64_t stride = columns;  // In elements, from row to row.
  bool is_fractal = false;    // Strips of 16 columns lie one after the other.
};

struct Matrix : Extent {
  size_t operand = 0;  // In its plan.
  uint64_t address = 0;
  KsanType type = KSAN_F32;
  uint64_t bits = 0;  // Of an element.

  uint64_t IndexOf(uint64_t row, uint64_t column) const {
    return is_fractal ? (column / kFractal * rows + row) * kFractal + column % kFractal
                      : row * stride + column;
  }

  // Calls visit(column, count) for the pieces of a row that lie side by side.
  template <typename Visit>
  void ForEachRun(Visit visit) const {
    const uint64_t step = is_fractal ? kFractal : columns;
    for (uint64_t column = 0; column < columns; column += step) {
      visit(column, step < columns - column ? step : columns - column);
    }
  }

  Matrix First(uint64_t count) const {
    Matrix part = *this;
    part.columns = count < columns ? count : columns;
    return part;
  }

  // The same dense elements in `count` rows.
  Matrix InRows(uint64_t count) const {
    Matrix same = *this;
    static_cast<Extent&>(same) = {count, count == 0 ? 0 : rows * columns / count};
    return same;
  }
};

class Grid {
 public:
  Grid() = default;
  Grid(uint64_t rows, uint64_t columns) : columns_(columns), values_(rows * columns) {}

  std::span<float> operator[](uint64_t row) { return all().subspan(row * columns_, columns_); }
  std::span<const float> operator[](uint64_t row) const {
    return all().subspan(row * columns_, columns_);
  }
  std::span<float> all() { return values_; }
  std::span<const float> all() const { return values_; }

 private:
  uint64_t columns_ = 0;
  std::vector<float> values_;
};

// The memory of a series that runs. Operands may coincide, so load all before storing any.
class Operands {
 public:
  Operands(std::vector<std::byte*> data, bool saturates)
      : data_(std::move(data)), saturates_(saturates) {}

  Grid Load(const Matrix& from) const;
  // The first element of each row.
  std::vector<float> LoadColumn(const Matrix& from) const;
  void Store(const Matrix& to, const Grid& values) const;
  // Every element of a row gets that row's value.
  void StoreColumn(const Matrix& to, std::span<const float> values) const;

  uint64_t Bits(const Matrix& from, uint64_t row, uint64_t column) const;
  void SetBits(const Matrix& to, uint64_t row, uint64_t column, uint64_t bits) const;

  std::byte* At(const Matrix& matrix, uint64_t index) const {
    return data_[matrix.operand] + index * matrix.bits / 8;
  }

 private:
  std::vector<std::byte*> data_;
  bool saturates_;
};

// What is left of `value` when a step of the series keeps it in `type`.
float Rounded(KsanType type, float value);

}  // namespace ksan::runtime::advanced
