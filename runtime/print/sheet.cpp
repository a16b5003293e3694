#include "runtime/print/sheet.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "runtime/numeric/types.h"
#include "runtime/print/tensor_text.h"
#include "runtime/tiles/tile_type.h"

namespace ksan::runtime {
namespace {

using Extents = std::array<int64_t, KSAN_TENSOR_RANK>;

constexpr int64_t kMostCells = 1 << 24;
constexpr uint32_t kWindowWidth = 10;

template <typename... Values>
void Require(bool condition, fmt::format_string<Values...> why, Values&&... values) {
  if (!condition) {
    throw BadDump(fmt::format(why, std::forward<Values>(values)...));
  }
}

void RequireFewEnough(const Extents& sizes) {
  int64_t cells = 1;
  for (const int64_t size : sizes) {
    Require(size >= 0, "an extent is {}", size);
    cells = std::min(cells * std::clamp<int64_t>(size, 1, kMostCells + 1), kMostCells + 1);
  }
  Require(cells <= kMostCells, "it prints at most {} elements at once; take a window", kMostCells);
}

Sheet NewSheet(KsanType type, const KsanDumpOptions& options) {
  Sheet sheet{.type = type, .width = options.width};
  if (options.width != 0) {
    sheet.precision = options.precision;
  }
  return sheet;
}

struct Window {
  Extents offsets{};
  Extents sizes;
};

// A window names the last dimensions. Those before them must be mere padding.
Window WindowOf(const Extents& shape, const KsanDumpOptions& options) {
  Window window{.sizes = shape};
  const size_t padding = shape.size() - options.window_rank;
  for (size_t i = 0; i < shape.size() && options.window_rank != 0; ++i) {
    if (i < padding) {
      Require(shape[i] == 1, "the window has {} dimension(s), but the tensor has {}",
              options.window_rank, shape.size() - i);
      continue;
    }
    const int64_t offset = window.offsets[i] = options.offsets[i - padding];
    const int64_t size = window.sizes[i] = options.sizes[i - padding];
    Require(offset >= 0 && size >= 0 && offset <= shape[i] && size <= shape[i] - offset,
            "in dimension {}, the window of {} at {} does not lie within the tensor's {}",
            i - padding, size, offset, shape[i]);
  }
  RequireFewEnough(window.sizes);
  return window;
}

// `offset_of` counts elements.
template <typename OffsetOf>
void AddMatrix(Sheet& sheet, const KsanTensorView& tensor, const Window& window,
               OffsetOf offset_of) {
  for (int64_t row = 0; row < window.sizes[3]; ++row) {
    sheet.lines.push_back({"", sheet.cells.size(), static_cast<size_t>(window.sizes[4])});
    for (int64_t column = 0; column < window.sizes[4]; ++column) {
      const uint64_t offset = offset_of(window.offsets[3] + row, window.offsets[4] + column);
      sheet.cells.push_back({tensor.address + offset * (SizeInBits(tensor.type) / 8)});
    }
  }
}

void LayOutPlain(Sheet& sheet, const KsanTensorView& tensor, const KsanDumpOptions& options) {
  const Window window = WindowOf(std::to_array(tensor.shape), options);
  const auto stride = [&](size_t at) { return static_cast<uint64_t>(tensor.strides[at]); };
  Require(options.window_rank == 0 || stride(4) == 1,
          "a window needs an innermost stride of 1, and this one is {}", tensor.strides[4]);
  sheet.lines.push_back({fmt::format("=== [dump_tensor] dtype: {}, Layout: {}, shape=[{}] ===\n",
                                     TypeName(tensor.type), tensor.layout == KSAN_ND ? "ND" : "DN",
                                     fmt::join(window.sizes, ","))});
  const auto [outer, middle, inner, rows, columns] = window.sizes;
  for (int64_t batch = 0; batch < outer * middle * inner; ++batch) {
    const std::array at = {batch / inner / middle, batch / inner % middle, batch % inner};
    uint64_t start = 0;
    for (size_t i = 0; i < at.size(); ++i) {
      start += (window.offsets[i] + at[i]) * stride(i);
    }
    sheet.lines.push_back({fmt::format("  Batch [{}]:\n", fmt::join(at, ", "))});
    AddMatrix(sheet, tensor, window, [&](uint64_t row, uint64_t column) {
      return start + row * stride(3) + column * stride(4);
    });
  }
}

void LayOutBoxed(Sheet& sheet, const KsanTensorView& tensor, const KsanDumpOptions& options) {
  RequireFewEnough({tensor.shape[3], tensor.shape[4], 1, 1, 1});
  const auto [batches, across, down, high, wide] = tensor.shape;
  Require(across <= kMostCells && down <= kMostCells, "the tensor's extents are too large");
  const Window window = WindowOf({1, 1, batches, down * high, across * wide}, options);
  if (options.window_rank != 0) {
    Require(high != 0 && window.sizes[3] % high == 0,
            "an NZ window's rows must be a multiple of {}, and they are {}", high, window.sizes[3]);
    Require(wide != 0 && window.sizes[4] % wide == 0 && window.offsets[4] % wide == 0,
            "an NZ window's columns and their offset must be multiples of {}, and they are {} and "
            "{}",
            wide, window.sizes[4], window.offsets[4]);
  }
  sheet.lines.push_back(
      {fmt::format("=== [dump_tensor] dtype: {}, Layout: NZ, logical shape=[{},{}] ===\n",
                   TypeName(tensor.type), window.sizes[3], window.sizes[4])});
  for (int64_t batch = 0; batch < window.sizes[2]; ++batch) {
    if (tensor.shape[0] != 1) {
      sheet.lines.push_back({fmt::format("  Batch [0, 0, {}]:\n", batch)});
    }
    AddMatrix(sheet, tensor, window, [&](uint64_t row, uint64_t column) {
      const uint64_t box_rows = tensor.shape[3];
      const uint64_t box_columns = tensor.shape[4];
      const std::array<uint64_t, KSAN_TENSOR_RANK> at = {
          static_cast<uint64_t>(window.offsets[2] + batch), column / box_columns, row / box_rows,
          row % box_rows, column % box_columns};
      uint64_t offset = 0;
      for (size_t i = 0; i < at.size(); ++i) {
        offset += at[i] * tensor.strides[i];
      }
      return offset;
    });
  }
}

std::string LayoutName(const shadow::TileLayout& layout) {
  if (!layout.has_boxes()) {
    return layout.is_column_major ? "DN" : "ND";
  }
  return {layout.is_column_major ? 'N' : 'Z', layout.box_is_column_major ? 'N' : 'Z'};
}

void LayOutWhole(Sheet& sheet, const KsanTileView& tile, const shadow::TileLayout& layout) {
  sheet.lines.push_back(
      {fmt::format("=== [dump_tile] dtype: {}, shape=[{},{}], valid=[{},{}], Layout: {} ===\n",
                   TypeName(sheet.type), tile.type.rows, tile.type.columns, tile.valid_rows,
                   tile.valid_columns, LayoutName(layout))});
  for (size_t row = 0; row < layout.rows; ++row) {
    sheet.lines.push_back({row == tile.valid_rows ? "--------\n" : "", row * layout.columns,
                           layout.columns, tile.valid_columns});
  }
}

void LayOutWindow(Sheet& sheet, const KsanTileView& tile, const shadow::TileLayout& layout,
                  const KsanDumpOptions& options) {
  constexpr std::array kPlaces = {"GM", "Vec", "Mat", "Left", "Right", "Acc", "Bias", "Scaling"};
  const bool is_whole = options.window_rank == 0;
  const std::array<int64_t, 2> valid = {std::min<int64_t>(tile.valid_rows, layout.rows),
                                        std::min<int64_t>(tile.valid_columns, layout.columns)};
  std::array<int64_t, 2> offsets{};
  std::array<int64_t, 2> wanted = {tile.type.rows, tile.type.columns};
  std::array<int64_t, 2> shown{};
  for (size_t i = 0; i < shown.size(); ++i) {
    if (!is_whole) {
      offsets[i] = options.offsets[i];
      wanted[i] = options.sizes[i];
    }
    Require(offsets[i] >= 0, "the window's offset is {}", offsets[i]);
    shown[i] = std::max<int64_t>(std::min(wanted[i], valid[i] - offsets[i]), 0);
  }
  sheet.is_indented = true;
  sheet.width = sheet.width != 0 ? sheet.width : kWindowWidth;
  sheet.lines.push_back({fmt::format(
      "=== [TPRINT {}Tile Window] Data Type: {}, Layout: {}, TileType: {} ===\n"
      "  Source Shape: [{}, {}], Window Offsets: [{}], Requested Shape: [{}], Valid Shape: [{}]\n",
      tile.type.space == KSAN_L0C ? "Acc " : "", TypeName(sheet.type), LayoutName(layout),
      kPlaces.at(tile.type.space), tile.type.rows, tile.type.columns, fmt::join(offsets, ", "),
      fmt::join(wanted, ", "), fmt::join(shown, ", "))});
  for (int64_t row = 0; row < shown[0]; ++row) {
    sheet.lines.push_back(
        {"", (offsets[0] + row) * layout.columns + offsets[1], static_cast<size_t>(shown[1])});
  }
}

std::string TextOf(const Cell& cell, KsanType type, uint32_t precision) {
  if (cell.state != Cell::State::kDefined) {
    return cell.state == Cell::State::kUndefined ? "?" : "-";
  }
  return VisitType(type, [&]<typename T>(T) {
    const auto value = Widen(Load<T>(reinterpret_cast<const std::byte*>(&cell.bits)));
    if constexpr (std::is_integral_v<T>) {
      return std::to_string(value);
    } else {
      return fmt::format("{:.{}f}", value, precision);
    }
  });
}

}  // namespace

std::string Sheet::Text() const {
  std::string text;
  for (const Line& line : lines) {
    text += line.before;
    for (size_t i = 0; i < line.count; ++i) {
      text += i != 0 || is_indented ? " " : "";
      text += i == line.bar ? "| " : "";
      text += fmt::format("{:>{}}", TextOf(cells[line.first + i], type, precision), width);
    }
    text += line.count != 0 ? "\n" : "";
  }
  return text;
}

std::string Preamble(const KsanDumpOptions& options, std::string_view kind) {
  std::string text;
  if (options.file != nullptr) {
    const std::string_view path = options.file;
    text = fmt::format("[{}:{}] {}\n", path.substr(path.rfind('/') + 1), options.line, kind);
  }
  return options.flag != nullptr ? text + fmt::format("=== [flag] {} ===\n", options.flag) : text;
}

Sheet LayOut(const KsanTensorView& tensor, const KsanDumpOptions& options) {
  Sheet sheet = NewSheet(tensor.type, options);
  tensor.layout == KSAN_NZ ? LayOutBoxed(sheet, tensor, options)
                           : LayOutPlain(sheet, tensor, options);
  return sheet;
}

Sheet LayOut(const KsanTileView& tile, const KsanDumpOptions& options) {
  const bool is_accumulator = tile.type.space == KSAN_L0C;
  const uint64_t elements = uint64_t{tile.type.rows} * tile.type.columns;
  Require(options.window_rank == 0 || options.window_rank == 2,
          "a tile's window has 2 dimensions, and this one has {}", options.window_rank);
  Require(is_accumulator || options.has_workspace == 0, "only a tile in L0C takes a workspace");
  Require(!is_accumulator || options.has_workspace != 0, "a tile in L0C needs a workspace");
  Require(!is_accumulator || options.workspace_elements >= elements,
          "the workspace has {} elements, but the whole tile's {} pass through it",
          options.workspace_elements, elements);
  RequireFewEnough({tile.type.rows, tile.type.columns, 1, 1, 1});

  Sheet sheet = NewSheet(static_cast<KsanType>(tile.type.type), options);
  const shadow::TileLayout layout = LayoutOf(tile.type, {tile.valid_rows, tile.valid_columns});
  for (uint64_t row = 0; row < layout.rows; ++row) {
    for (uint64_t column = 0; column < layout.columns; ++column) {
      sheet.cells.push_back({.address = tile.address + layout.OffsetOf({row, column}),
                             .is_padding = row >= tile.valid_rows || column >= tile.valid_columns});
    }
  }
  is_accumulator || options.window_rank != 0 ? LayOutWindow(sheet, tile, layout, options)
                                             : LayOutWhole(sheet, tile, layout);
  return sheet;
}

}  // namespace ksan::runtime
