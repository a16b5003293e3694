// The tiles that a block has placed. A tile object holds only an address, so this remembers which
// TASSIGN each one had it from.
#pragma once

#include <map>
#include <memory>
#include <tuple>
#include <unordered_map>

#include "runtime/abi/tiles.h"
#include "shadow/tiles/tile_call.h"

namespace ksan::runtime {

class TileTable {
 public:
  using TilePointer = std::shared_ptr<const shadow::Tile>;

  // `parent` is the tile that this one is a view of, or null.
  TilePointer Place(const void* object, const KsanTileType& type, uint64_t address,
                    shadow::PlaceId place, const char* name, const shadow::Tile* parent);
  TilePointer Find(const void* object, const KsanTileType& type, uint64_t address);

  template <typename Visit>
  void ForEachPlaced(Visit&& visit) const {
    for (const auto& [place, tile] : by_place_) {
      visit(*tile);
    }
  }

  // The state of the outermost call.
  uint32_t depth = 0;
  uint64_t calls_made = 0;
  const KsanTileCall* call = nullptr;
  const void* const* objects = nullptr;
  const char* next_name = nullptr;

 private:
  using Kind = std::tuple<uint64_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t>;

  static Kind KindOf(const KsanTileType& type, uint64_t address) {
    return {address,
            type.space,
            type.type,
            type.rows,
            type.columns,
            type.box_rows * 2 + type.box_is_column_major,
            type.is_column_major};
  }
  TilePointer Make(const KsanTileType& type, uint64_t address, shadow::PlaceId place,
                   const char* name, uint64_t family);

  std::map<std::tuple<shadow::PlaceId, uint64_t, uint64_t>, TilePointer> by_place_;
  std::unordered_map<const void*, std::pair<Kind, TilePointer>> by_object_;
  std::map<Kind, TilePointer> newest_;  // For objects that are copies.
  uint64_t families_ = 0;
};

}  // namespace ksan::runtime
