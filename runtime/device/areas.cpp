#include "runtime/device/areas.h"

#include "runtime/core/core.h"
#include "runtime/tiles/tile_table.h"

namespace ksan::runtime {
namespace {

Core& OwnerOf(Core& core, const shadow::Region& memory) {
  for (Core* partner : {core.Partner(0), core.Partner(1)}) {
    if (partner != nullptr && partner->memory(memory.space).region == &memory) {
      return *partner;
    }
  }
  return core;
}

}  // namespace

std::vector<report::Area> ListAreas(Core& core, const shadow::Region& memory) {
  std::vector<report::Area> areas;
  const auto add = [&](const shadow::Buffer& buffer, std::string name) {
    areas.push_back({.bytes = {buffer.bytes.begin, buffer.bytes.end},
                     .name = std::move(name),
                     .stack = core.machine().places().StackOf(buffer.created)});
  };
  Core& owner = OwnerOf(core, memory);
  for (uint32_t id = 1; const BufferEntry* entry = owner.buffers().Find(id); ++id) {
    if (entry->space == Index(memory.space)) {
      add(entry->shadow, entry->shadow.description);
    }
  }
  if (const TileTable* tiles = owner.scope().tile_table.get()) {
    tiles->ForEachPlaced([&](const shadow::Tile& tile) {
      if (tile.space == memory.space) {
        add(tile.buffer, tile.name.empty() ? "tile" : "tile " + tile.name);
      }
    });
  }
  return areas;
}

}  // namespace ksan::runtime
