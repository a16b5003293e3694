#include "runtime/tiles/tile_table.h"

#include "runtime/print/tensor_text.h"
#include "runtime/tiles/tile_type.h"

namespace ksan::runtime {

TileTable::TilePointer TileTable::Make(const KsanTileType& type, uint64_t address,
                                       shadow::PlaceId place, const char* name, uint64_t family) {
  const shadow::TileLayout layout = LayoutOf(type);
  return std::make_shared<shadow::Tile>(
      shadow::Tile{.name = name != nullptr ? name : "",
                   .element = type.type == KSAN_OTHER_TYPE
                                  ? std::to_string(type.element_bytes) + "-byte elements"
                                  : TypeName(static_cast<KsanType>(type.type)),
                   .space = static_cast<shadow::Space>(type.space),
                   .layout = layout,
                   .buffer = {{address, address + layout.bytes()}, "tile", place},
                   .family = family != 0 ? family : ++families_});
}

TileTable::TilePointer TileTable::Place(const void* object, const KsanTileType& type,
                                        uint64_t address, shadow::PlaceId place, const char* name,
                                        const shadow::Tile* parent) {
  const uint64_t family = parent != nullptr ? parent->family : 0;
  TilePointer& tile = by_place_[{place, address, family}];
  if (tile == nullptr) {
    tile = Make(type, address, place, name, family);
  }
  const Kind kind = KindOf(type, address);
  by_object_[object] = {kind, tile};
  return newest_[kind] = tile;
}

TileTable::TilePointer TileTable::Find(const void* object, const KsanTileType& type,
                                       uint64_t address) {
  const Kind kind = KindOf(type, address);
  if (const auto known = by_object_.find(object);
      known != by_object_.end() && known->second.first == kind) {
    return known->second.second;
  }
  TilePointer& tile = newest_[kind];
  if (tile == nullptr) {
    tile = Make(type, address, 0, nullptr, 0);
  }
  return tile;
}

}  // namespace ksan::runtime
