// What the checks of tiles and their dumps both take from a KsanTileType.
#pragma once

#include "runtime/abi/tiles.h"
#include "shadow/tiles/layout.h"

namespace ksan::runtime {

inline shadow::TileLayout LayoutOf(const KsanTileType& type) {
  return {type.element_bytes,
          type.rows,
          type.columns,
          type.box_rows,
          type.box_columns,
          type.is_column_major != 0,
          type.box_is_column_major != 0};
}

// As it is for this valid region.
inline shadow::TileLayout LayoutOf(const KsanTileType& type, shadow::Position valid) {
  shadow::TileLayout layout = LayoutOf(type);
  if (type.is_compact != 0) {
    const auto fit = [](uint64_t extent, uint64_t box, uint64_t most) {
      return std::min((std::max<uint64_t>(extent, 1) + box - 1) / box * box, most);
    };
    layout.rows = fit(valid.row, layout.box_rows, layout.rows);
    layout.columns = fit(valid.column, layout.box_columns, layout.columns);
  }
  return layout;
}

}  // namespace ksan::runtime
