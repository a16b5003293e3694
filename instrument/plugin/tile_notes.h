// The annotations that carry facts about PTO's tiles from the source to the IR passes.
#pragma once

#include <string_view>

namespace ksan::plugin::annotation {

// On an instruction, followed by its name. Its arguments are a KsanTensorOrder and, for a method,
// the words of the KsanTileOperand that `this` is.
constexpr std::string_view kTileCall = "ksan.tile_call:";
// On a parameter that refers to a tile: the words of its KsanTileOperand.
constexpr std::string_view kTile = "ksan.tile";
// On an integer parameter that is a place in a tile: 0 for its row, 1 for its column.
constexpr std::string_view kTileIndex = "ksan.tile_index";
// On a tile's constructor: the words of a KsanTileOperand.
constexpr std::string_view kTileConstructor = "ksan.new_tile";

}  // namespace ksan::plugin::annotation
