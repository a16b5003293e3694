// A packed matrix product, after Goto and van de Geijn, "Anatomy of High-Performance Matrix
// Multiplication". L0C already has the layout that the method wants, and an Mmad fits in cache.
// Every type is multiplied as float, which is exact for the integers: see kDepth.
#include "runtime/cube/product.h"

#include <memory>

#include "runtime/cube/transpose.h"
#include "runtime/numeric/conversion.h"
#include "runtime/numeric/host_simd.h"

namespace ksan::runtime {
namespace {

// These may lie at any address.
using Floats [[gnu::vector_size(32), gnu::aligned(1)]] = float;
using Integers [[gnu::vector_size(32), gnu::aligned(1)]] = int32_t;

constexpr size_t kWidth = kFractalRows;
// Of one pass over k. Sums of so many products of bytes stay below 2^24.
constexpr size_t kDepth = 256;

// One strip of sums, and the packed factors of one pass.
struct Panel {
  const float* a;
  size_t a_pitch;
  const float* b;  // Row after row.
  size_t depth;
  size_t rows;
  std::byte* sums;
  bool sums_are_integers;
};

template <size_t kRows>
[[gnu::always_inline]] inline void AddRows(const Panel& panel, size_t first) {
  const float* a = panel.a + first * panel.a_pitch;
  const Floats* b = reinterpret_cast<const Floats*>(panel.b);
  Floats totals[kRows][2] = {};
#pragma unroll 2
  for (size_t k = 0; k < panel.depth; ++k) {
    const Floats left = b[2 * k];
    const Floats right = b[2 * k + 1];
#pragma unroll
    for (size_t row = 0; row < kRows; ++row) {
      const Floats factor = a[row * panel.a_pitch + k] - Floats{};
      totals[row][0] = __builtin_elementwise_fma(factor, left, totals[row][0]);
      totals[row][1] = __builtin_elementwise_fma(factor, right, totals[row][1]);
    }
  }
#pragma unroll
  for (size_t i = 0; i < kRows * 2; ++i) {
    std::byte* sum = panel.sums + first * kSumRowBytes + i * sizeof(Floats);
    const Floats total = totals[i / 2][i % 2];
    if (panel.sums_are_integers) {
      Integers& held = *reinterpret_cast<Integers*>(sum);
      held = __builtin_elementwise_add_sat(held, __builtin_convertvector(total, Integers));
    } else {
      *reinterpret_cast<Floats*>(sum) += total;
    }
  }
}

// Six rows keep twelve sums in flight, and leave AVX2 just enough registers for the factors.
[[gnu::always_inline]] inline void AddPanel(const Panel& panel) {
  size_t row = 0;
  for (; panel.rows - row >= 6 && panel.rows - row != 8; row += 6) {
    AddRows<6>(panel, row);
  }
  for (; panel.rows - row >= 4; row += 4) {
    AddRows<4>(panel, row);
  }
  for (; row < panel.rows; ++row) {
    AddRows<1>(panel, row);
  }
}

[[KSAN_HOST_SIMD]] void AddPanelWithSimd(Panel panel) { AddPanel(panel); }

// HF32 has a float's exponent and a shorter fraction.
void RoundToHf32(std::span<float> values, uint32_t fraction_bits, Rounding rounding) {
  const uint32_t dropped = float32::kFractionBits - fraction_bits;
  for (float& value : values) {
    const auto bits = std::bit_cast<uint32_t>(value);
    if (const uint32_t magnitude = bits & ~float32::kSign; magnitude < float32::kInfinity) {
      const uint32_t rounded = ShiftRounding(magnitude, dropped, false, rounding) << dropped;
      value = std::bit_cast<float>(rounded | (bits & float32::kSign));
    }
  }
}

class Packer {
 public:
  Packer(const ProductShape& shape, const Factors& factors)
      : shape_(shape), factors_(factors), to_float_(FindToFloat(shape.type)) {}

  // Blocks `first` to `end` of each row.
  void PackA(float* to, size_t pitch, size_t first, size_t end) const {
    std::array<std::byte, kDepth * sizeof(float)> row_bytes;
    for (size_t row = 0; row < shape_.rows(); ++row) {
      for (size_t block = first; block < end; ++block) {
        std::memcpy(&row_bytes[(block - first) * kBlockBytes],
                    factors_.a + shape_.OffsetInA(row, block), kBlockBytes);
      }
      Widen(to + row * pitch, row_bytes.data(), (end - first) * shape_.per_block);
    }
  }

  // The rows of a strip that meet those blocks of A.
  void PackB(float* to, size_t strip, size_t first, size_t end) const {
    if (shape_.is_sparse) {
      PackSparseB(to, strip, first / 2, DivideUp(end, 2));
      return;
    }
    std::array<float, kFractalBytes * 2> columns;
    const size_t height = shape_.per_block;
    for (size_t block = first; block < end; ++block, to += height * kWidth) {
      Widen(columns.data(), factors_.b + shape_.OffsetInB(block, strip), height * kWidth);
      Transpose<float>(reinterpret_cast<std::byte*>(to), kSumRowBytes,
                       reinterpret_cast<std::byte*>(columns.data()), height * sizeof(float), kWidth,
                       height);
    }
  }

 private:
  void Widen(float* to, const std::byte* from, size_t count) const {
    if (to_float_ != nullptr) {
      to_float_({.to = reinterpret_cast<std::byte*>(to), .first = from, .count = count});
      return;
    }
    std::memcpy(to, from, count * sizeof(float));
    if (factors_.hf32) {
      RoundToHf32({to, count}, factors_.hf32_fraction_bits, *factors_.hf32);
    }
  }

  // Two values stand for four rows. The first one's index counts from row 0, the second's from 1.
  void PackSparseB(float* to, size_t strip, size_t first, size_t end) const {
    std::fill_n(to, (end - first) * 2 * kFractalBytes, 0);
    for (size_t block = first; block < end; ++block, to += 2 * kFractalBytes) {
      for (size_t i = 0; i < kFractalBytes; ++i) {
        const size_t offset = shape_.OffsetInB(block, strip) + i;
        const size_t byte = offset / kSparseIndicesPerByte;
        const uint8_t indices = byte < factors_.b_indices.size() ? factors_.b_indices[byte] : 0;
        const size_t place = (Field(indices, i % kSparseIndicesPerByte * 2, 2) + i % 2) % 4;
        const size_t row = i % kBlockBytes / 2 * 4 + place;
        to[row * kWidth + i / kBlockBytes] += Load<int8_t>(factors_.b, offset);
      }
    }
  }

  const ProductShape& shape_;
  const Factors& factors_;
  Loop to_float_;  // Null for floats.
};

}  // namespace

void AddProduct(const ProductShape& shape, const Factors& factors, std::byte* sums) {
  const Packer packer(shape, factors);
  const size_t blocks_per_pass = kDepth / shape.per_block;
  const size_t pitch = std::min(shape.a_blocks, blocks_per_pass) * shape.per_block;
  const auto a = std::make_unique_for_overwrite<float[]>(shape.rows() * pitch);
  alignas(64) std::array<float, kDepth * kWidth> b;
  Panel panel = {.a = a.get(),
                 .a_pitch = pitch,
                 .b = b.data(),
                 .rows = shape.rows(),
                 .sums_are_integers = SizeInBits(shape.type) <= 8};
  for (size_t first = 0; first < shape.a_blocks; first += blocks_per_pass) {
    const size_t end = std::min(first + blocks_per_pass, shape.a_blocks);
    packer.PackA(a.get(), pitch, first, end);
    panel.depth = std::min(kDepth, shape.k - first * shape.per_block);
    for (size_t strip = 0; strip < shape.strips; ++strip) {
      packer.PackB(b.data(), strip, first, end);
      panel.sums = sums + strip * shape.c_strip_bytes();
      if (kHostHasSimd) {
        AddPanelWithSimd(panel);
      } else {
        AddPanel(panel);
      }
    }
  }
}

}  // namespace ksan::runtime
