// Prints a tensor or a tile, or a window of one. This is no access, and orders nothing.
#pragma once

#include "common.h"
#include "tiles.h"

enum KsanTensorLayout { KSAN_ND, KSAN_DN, KSAN_NZ };

#define KSAN_TENSOR_RANK 5
// As the last extent: the tensor goes on to the end of its allocation.
#define KSAN_UNKNOWN_EXTENT INT64_MAX

// Strides count elements. An NZ tensor's extents are its batches, its columns and rows of boxes,
// and the rows and columns of a box.
struct KsanTensorView {
  uint64_t address;
  enum KsanType type;
  enum KsanTensorLayout layout;
  int64_t shape[KSAN_TENSOR_RANK];
  int64_t strides[KSAN_TENSOR_RANK];
};

struct KsanTileView {
  uint64_t address;
  struct KsanTileType type;
  uint32_t valid_rows;
  uint32_t valid_columns;
};

struct KsanDumpOptions {
  const char* flag;  // Null for none, as is the next.
  const char* file;
  uint32_t line;
  uint32_t window_rank;  // 0 for no window.
  int64_t offsets[KSAN_TENSOR_RANK];
  int64_t sizes[KSAN_TENSOR_RANK];
  uint32_t has_workspace;
  uint64_t workspace;
  uint64_t workspace_elements;
  uint32_t width;  // With 0, numbers are printed as the kind of dump has them.
  uint32_t precision;
};

KSAN_API void ksan_dump_tensor(const struct KsanTensorView* tensor,
                               const struct KsanDumpOptions* options);
KSAN_API void ksan_dump_tile(const struct KsanTileView* tile,
                             const struct KsanDumpOptions* options);
