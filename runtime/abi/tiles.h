// What the plugin tells the runtime about PTO's tiles, whichever headers define them.
#pragma once

#include "common.h"
#include "compiler.h"

// A tile is a grid of boxes, each a small matrix. Without boxes, a box is one element.
struct KsanTileType {
  uint32_t space;
  uint32_t type;  // A KsanType, or KSAN_OTHER_TYPE.
  uint32_t element_bytes;
  uint32_t rows;
  uint32_t columns;
  uint32_t box_rows;
  uint32_t box_columns;
  uint32_t is_column_major;
  uint32_t box_is_column_major;
  uint32_t is_compact;  // It is laid out as if it ended with the boxes of its valid region.
};

#define KSAN_OTHER_TYPE 255

// What an instruction does with a tile.
enum KsanTileRole {
  KSAN_TILE_SOURCE,
  KSAN_TILE_COMPARED,  // A source that is read in whole repeats, whatever its size.
  KSAN_TILE_RESULT,
  KSAN_TILE_LOADED,   // A result that comes from GM.
  KSAN_TILE_FILLED,   // A result that is one value throughout.
  KSAN_TILE_UPDATED,  // Both a source and a result.
  KSAN_TILE_ELEMENT,  // One of its elements is written.
  KSAN_TILE_SCRATCH,
  KSAN_TILE_PLACED  // It gets an address: within the next operand, if there is one.
};

// A value that a tile's type fixes, or else the offset of the member that holds it.
struct KsanTileExtent {
  uint32_t is_member;
  uint32_t value;
};

struct KsanTileOperand {
  struct KsanTileType type;
  uint32_t address_member;
  struct KsanTileExtent valid_rows;
  struct KsanTileExtent valid_columns;
  uint32_t role;
  uint32_t is_indexed;  // The call's row and column are a place in this tile.
};

// The order in which an instruction goes through the elements of its tensor in GM.
enum KsanTensorOrder { KSAN_OTHER_ORDER, KSAN_BY_ROWS, KSAN_BY_COLUMNS };

struct KsanTileCall {
  struct KsanCall call;
  const struct KsanTileOperand* operands;
  uint32_t operand_count;
  uint32_t tensor_order;
};

// Bracket an instruction that takes tiles. Calls nest, and only the outermost one counts.
KSAN_API void ksan_tile_enter(const struct KsanTileCall* call, const void* const* tiles,
                              uint32_t row, uint32_t column);
KSAN_API void ksan_tile_leave(void);
// How the source spells the tile that is placed next.
KSAN_API void ksan_tile_name(const char* name);
