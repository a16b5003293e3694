// The matrix that has a row for each window of a feature map (image to column).
//
// The map holds one plane of pixels for each block of channels. A row of the matrix runs over the
// planes, and within each over the window's pixels. A last plane that has fewer channels is packed,
// both in the map and in the row.
#pragma once

#include <vector>

#include "runtime/cube/fractal.h"

namespace ksan::runtime {

// The part of the matrix that a load selects, as columns of blocks.
struct WindowSelection {
  // Bytes of L1 that lie side by side in the selection too. All other bytes are padding.
  struct Piece {
    uint64_t offset;
    uint64_t source;
    uint64_t length;
  };

  uint64_t rows = 0;  // A multiple of 16.
  uint64_t blocks = 0;
  std::vector<Piece> pieces;
};

// The registers that shape a load.
struct WindowModes {
  uint64_t map;
  uint64_t repeat;
  uint64_t boundary;
  uint64_t padding;

  uint64_t map_width() const { return Field(map, 0, 16); }
  uint64_t map_height() const { return Field(map, 16, 16); }
  uint64_t repeat_stride() const { return Field(repeat, 0, 16); }
  uint64_t repeats() const { return Field(repeat, 16, 8); }
  bool repeats_along_rows() const { return Field(repeat, 24, 1) != 0; }
};

// Without its pieces.
WindowSelection ShapeOfSelection(const KsanWindowLoad& load, const WindowModes& modes);
WindowSelection SelectWindows(const KsanWindowLoad& load, const WindowModes& modes);

// How many windows the map has, across and down.
std::array<uint64_t, 2> CountWindows(const KsanWindowLoad& load, const WindowModes& modes);

}  // namespace ksan::runtime
