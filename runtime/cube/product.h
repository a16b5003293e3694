// The arithmetic of Mmad.
#pragma once

#include <optional>
#include <span>

#include "runtime/cube/fractal.h"
#include "runtime/numeric/types.h"

namespace ksan::runtime {

// How an Mmad's operands lie in their memories. Bands and strips are 16 rows and columns wide.
struct ProductShape {
  ProductShape(const KsanMmad& mmad, bool a_is_in_columns)
      : type(mmad.type),
        k(mmad.k),
        per_block(kBlockBytes * 8 / SizeInBits(type)),
        is_vector(mmad.m == 1 && mmad.is_sparse == 0),
        is_sparse(mmad.is_sparse != 0),
        bands(DivideUp(mmad.m, kFractalRows)),
        strips(DivideUp(mmad.n, kFractalRows)),
        a_blocks(DivideUp(k, per_block)),
        b_blocks(is_sparse ? DivideUp(a_blocks, 2) : a_blocks) {
    if (a_is_in_columns) {
      a_block_stride *= bands;
    } else {
      a_band_stride *= mmad.aligns_k != 0 && type == KSAN_F32 ? RoundUp(a_blocks, 2) : a_blocks;
    }
  }

  uint64_t rows() const { return is_vector ? 1 : bands * kFractalRows; }
  uint64_t c_strip_bytes() const { return bands * kSumFractalBytes; }

  // Where a block of A's row starts. A vector's elements follow on, without fractals.
  uint64_t OffsetInA(uint64_t row, uint64_t block) const {
    return is_vector ? block * kBlockBytes
                     : row / kFractalRows * a_band_stride + block * a_block_stride +
                           row % kFractalRows * kBlockBytes;
  }
  // Each of a fractal's blocks is part of one column.
  uint64_t OffsetInB(uint64_t block, uint64_t strip) const {
    return (block * strips + strip) * kFractalBytes;
  }

  KsanType type;
  uint64_t k;
  uint64_t per_block;
  bool is_vector;
  bool is_sparse;
  uint64_t bands;
  uint64_t strips;
  uint64_t a_blocks;  // Along k.
  uint64_t b_blocks;
  uint64_t a_band_stride = kFractalBytes;
  uint64_t a_block_stride = kFractalBytes;
};

struct Factors {
  const std::byte* a;
  const std::byte* b;
  std::span<const uint8_t> b_indices;  // Those that are missing count as 0.
  std::optional<Rounding> hf32;        // How floats lose precision first, if they do.
  uint32_t hf32_fraction_bits;
};

// Adds A times B to whole fractals of sums, or to their first row if A is a vector.
void AddProduct(const ProductShape& shape, const Factors& factors, std::byte* sums);

}  // namespace ksan::runtime
