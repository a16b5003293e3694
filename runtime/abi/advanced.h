// The calls of the advanced API. On the device each is a series of vector instructions.
#pragma once

#include "common.h"
#include "compiler.h"

#define KSAN_SERIES_TENSORS 9
#define KSAN_SERIES_EXTENTS 5

enum KsanSeriesFlag {
  KSAN_SERIES_REUSES_SOURCE = 1 << 0,
  KSAN_SERIES_BASIC_BLOCK = 1 << 1,
  KSAN_SERIES_FRACTAL = 1 << 2,      // The data is in NZ format.
  KSAN_SERIES_UPDATE = 1 << 3,       // Earlier statistics are carried on.
  KSAN_SERIES_NARROW = 1 << 4,       // A row's statistic is one element, not a block of copies.
  KSAN_SERIES_FIRST_AXIS = 1 << 5,   // It works down the columns, not along the rows.
  KSAN_SERIES_FRONT = 1 << 6,        // SoftmaxGrad stops at the sums.
  KSAN_SERIES_SWAPPED = 1 << 7,      // The scalar is the first of two sources.
  KSAN_SERIES_WIDE = 1 << 8,         // half is summed as float.
  KSAN_SERIES_SMALLEST = 1 << 9,     // TopK's order.
  KSAN_SERIES_SMALL_ROWS = 1 << 10,  // TOPK_NSMALL.
  KSAN_SERIES_KEEPS_REST = 1 << 11,  // Elements that are not computed are copied.
  KSAN_SERIES_TRANSPOSED = 1 << 12
};

struct KsanSeriesTensor {
  struct KsanLocalTensor view;
  uint8_t type;  // A KsanType.
  uint8_t is_given;
};

// The recipe of this name, in runtime/advanced/, says what it makes of the other members.
struct KsanSeries {
  const char* name;
  struct KsanSeriesTensor tensors[KSAN_SERIES_TENSORS];  // In the recipe's order.
  struct KsanLocalTensor scratch;
  uint32_t rows;
  uint32_t columns;       // With their padding.
  uint32_t used_columns;  // Without it.
  uint32_t planned_rows;  // How many the caller's tiling takes at a time, or 0.
  uint32_t extents[KSAN_SERIES_EXTENTS];
  uint32_t flags;
  float scalars[3];
  uint32_t element;  // The bits of a scalar that has the tensors' type.
};

KSAN_API void ksan_series(const struct KsanSeries* call);

// In bytes. Where `row` is not 0, so many rows at a time take `fixed` and that many times `row`.
struct KsanScratchSize {
  uint64_t least;
  uint64_t most;
  uint64_t fixed;
  uint64_t row;
};

// For the host. It looks at no address, and gives zeros for a name that it does not know.
KSAN_API struct KsanScratchSize ksan_series_scratch(const struct KsanSeries* call);

// The vector unit writes bytes of UB with values that are not specified.
KSAN_API void ksan_spoil(uint64_t address, uint64_t size);

// Both arrays are dense. Each extent of the source is 1 or that of the result.
struct KsanBroadcast {
  uint32_t lane_bytes;
  uint64_t dst;
  uint64_t src;
  uint32_t dst_shape[2];
  uint32_t src_shape[2];
};

KSAN_API void ksan_broadcast(const struct KsanBroadcast* call);
