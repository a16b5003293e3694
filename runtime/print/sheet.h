// The text of dump_data: which elements it shows, and what stands around them.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "runtime/abi/dump_data.h"

namespace ksan::runtime {

struct Cell {
  enum class State : uint8_t { kDefined, kUndefined, kOutOfBounds };

  uint64_t address = 0;
  uint64_t bits = 0;
  State state = State::kDefined;
  bool is_padding = false;  // It lies outside the valid region, and so need not exist.
};

struct Sheet {
  // Text as it stands, and then a line of cells unless `count` is 0.
  struct Line {
    std::string before;
    size_t first = 0;
    size_t count = 0;
    size_t bar = SIZE_MAX;  // How many cells come before a "|".
  };

  std::string Text() const;

  KsanType type = KSAN_F32;
  uint32_t width = 0;
  uint32_t precision = 6;
  bool is_indented = false;
  std::vector<Cell> cells;
  std::vector<Line> lines;
};

// Says which of dump_data's rules an argument breaks.
struct BadDump : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The lines for `loc` and `flag`.
std::string Preamble(const KsanDumpOptions& options, std::string_view kind);

// These leave the cells' values to be read. A tile's cells are all of its elements, row by row.
Sheet LayOut(const KsanTensorView& tensor, const KsanDumpOptions& options);
Sheet LayOut(const KsanTileView& tile, const KsanDumpOptions& options);

}  // namespace ksan::runtime
