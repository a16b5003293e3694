// Where the elements of a matrix lie. It is a grid of boxes, each of them a small matrix.
#pragma once

#include "shadow/footprint.h"

namespace ksan::shadow {

struct Position {
  uint64_t row = 0;
  uint64_t column = 0;
};

struct TileLayout {
  uint64_t element_bytes = 1;
  uint64_t rows = 1;
  uint64_t columns = 1;
  uint64_t box_rows = 1;
  uint64_t box_columns = 1;
  bool is_column_major = false;
  bool box_is_column_major = false;

  bool operator==(const TileLayout&) const = default;

  uint64_t bytes() const { return rows * columns * element_bytes; }
  bool has_boxes() const { return box_rows * box_columns > 1; }

  uint64_t OffsetOf(Position at) const {
    const Position inner{at.row % box_rows, at.column % box_columns};
    const Position box{at.row - inner.row, at.column - inner.column};
    const uint64_t outside = is_column_major ? box.column * rows + box.row * box_columns
                                             : box.row * columns + box.column * box_rows;
    const uint64_t inside = box_is_column_major ? inner.column * box_rows + inner.row
                                                : inner.row * box_columns + inner.column;
    return (outside + inside) * element_bytes;
  }

  // Past the end, the rows go on, or the columns of a column-major layout.
  Position At(uint64_t offset) const {
    const uint64_t band = is_column_major ? rows * box_columns : columns * box_rows;
    const uint64_t major = offset / element_bytes / band;
    const uint64_t minor = offset / element_bytes % band / (box_rows * box_columns);
    const uint64_t inside = offset / element_bytes % band % (box_rows * box_columns);
    const Position box = is_column_major ? Position{minor, major} : Position{major, minor};
    return {box.row * box_rows + (box_is_column_major ? inside % box_rows : inside / box_columns),
            box.column * box_columns +
                (box_is_column_major ? inside / box_rows : inside % box_columns)};
  }

  // The boxes that hold the top left corner of this size.
  Footprint Corner(uint64_t address, Position size) const {
    const uint64_t high = (size.row + box_rows - 1) / box_rows;
    const uint64_t wide = (size.column + box_columns - 1) / box_columns;
    const uint64_t box = box_rows * box_columns * element_bytes;
    return is_column_major
               ? Footprint::Strided(address, high * box, wide, rows * box_columns * element_bytes)
               : Footprint::Strided(address, wide * box, high, columns * box_rows * element_bytes);
  }
};

}  // namespace ksan::shadow
