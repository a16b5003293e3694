// The instructions of a cube core. On a vector core they do nothing. Fields keep the units of the
// instructions, and the runtime checks their ranges. A fractal is 16 rows of 32 bytes.
#pragma once

#include "common.h"

// Bursts between GM and L1, or from L1 to BT, FB or L0C. The path decides the units.
struct KsanCubeCopy {
  uint64_t destination;
  uint64_t source;
  enum KsanSpace to;
  uint16_t count;
  uint16_t length;
  uint16_t source_gap;
  uint16_t destination_gap;
  // Bytes are moved unchanged if these two are the same.
  enum KsanType to_type;
  enum KsanType from_type;
};

// Rows in GM become columns of 32-byte blocks in L1.
struct KsanNdToNz {
  uint64_t destination;
  uint64_t source;
  uint32_t element_size;
  uint16_t matrices;
  uint16_t rows;
  uint16_t columns;
  uint16_t source_matrix_stride;  // Elements.
  uint16_t source_row_stride;     // Elements.
  uint16_t column_stride;         // Blocks.
  uint16_t row_stride;            // Blocks.
  uint16_t matrix_stride;         // Elements.
};

// Moves squares: single fractals, or as many as hold a square of the elements that are transposed.
struct KsanFractalLoad {
  uint64_t destination;
  uint64_t source;
  enum KsanSpace to;
  enum KsanSpace from;
  uint16_t first;
  uint16_t repeats;
  uint16_t source_stride;    // Squares.
  uint16_t destination_gap;  // Fractals, between the first ones of two squares.
  uint16_t fractal_gap;      // Within a square.
  uint8_t transposed_bits;   // The width of an element, or 0.
  uint8_t descends;
};

// Loads part of the matrix that has a row for each window of a feature map in L1.
struct KsanWindowLoad {
  uint64_t destination;
  uint64_t source;
  enum KsanSpace to;
  uint32_t element_bits;
  uint16_t channels;
  uint16_t columns;
  uint16_t rows;
  uint16_t first_column;
  uint16_t first_row;
  uint16_t filter_width;
  uint16_t filter_height;
  uint8_t stride_x;
  uint8_t stride_y;
  uint8_t dilation_x;
  uint8_t dilation_y;
  uint8_t transposes;
  uint8_t uses_right_map;
};

struct KsanMmad {
  uint64_t c;
  uint64_t a;
  uint64_t b;
  uint64_t bias;
  enum KsanType type;  // Of a and b.
  uint16_t m;
  uint16_t k;
  uint16_t n;
  uint8_t unit_flag;
  uint8_t aligns_k;
  uint8_t starts_from_bias;
  uint8_t starts_from_zero;  // Overrides the bias.
  uint8_t is_sparse;
};

// From L0C to GM or L1.
struct KsanFixpipe {
  uint64_t destination;
  uint64_t source;
  enum KsanSpace to;
  enum KsanType from_type;
  uint32_t to_bits;  // Of the destination's elements.
  uint16_t n;
  uint16_t m;
  uint32_t destination_stride;
  uint16_t source_stride;
  uint8_t unit_flag;
  uint8_t quantization;  // A QuantMode_t.
  uint8_t relu;
  uint8_t splits_channels;
  uint8_t makes_rows;
};

enum KsanCubeRegister {
  KSAN_LEFT_MAP,
  KSAN_RIGHT_MAP,
  KSAN_WINDOW_PADDING,
  KSAN_WINDOW_REPEAT,
  KSAN_WINDOW_BOUNDARY,
  KSAN_FIXPIPE_MATRICES,
  KSAN_FIXPIPE_SCALE,
  KSAN_FIXPIPE_CONFIG,
  KSAN_FIXPIPE_SLOPE,  // A float's bits.
  KSAN_CUBE_REGISTERS
};

KSAN_API void ksan_cube_copy(const struct KsanCubeCopy* copy);
KSAN_API void ksan_cube_copy_nd_to_nz(const struct KsanNdToNz* copy);
KSAN_API void ksan_cube_load(const struct KsanFractalLoad* load);
// dav-3510 transposes squares of 32-bit elements whose two fractals lie `side_stride` bytes apart
// in L1. Here source_stride counts fractals.
KSAN_API void ksan_cube_load_split_squares(const struct KsanFractalLoad* load,
                                           uint32_t side_stride);
// From L1 to L0B, with 128 bytes of indices for each fractal.
KSAN_API void ksan_cube_load_sparse(uint64_t destination, uint64_t source, uint64_t indices,
                                    uint16_t first, uint8_t repeats);
KSAN_API void ksan_cube_load_windows(const struct KsanWindowLoad* load);
// Blocks are 32 bytes in L1, and fractals in L0A and L0B.
KSAN_API void ksan_cube_fill(enum KsanSpace space, uint64_t destination, uint16_t repeats,
                             uint16_t blocks, uint16_t gap, uint32_t pattern);
KSAN_API void ksan_cube_mmad(const struct KsanMmad* mmad);
KSAN_API void ksan_cube_fixpipe(const struct KsanFixpipe* fixpipe);

KSAN_API void ksan_cube_set_register(enum KsanCubeRegister which, uint64_t value);
KSAN_API uint64_t ksan_cube_register(enum KsanCubeRegister which);
