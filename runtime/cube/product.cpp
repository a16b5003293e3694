// A packed matrix product, after Goto and van de Geijn, "Anatomy of High-Performance Matrix
// Multiplication". L0C already has the layout that the method wants, and an Mmad fits in cache.
// Every type is multiplied as float, which is exact for the integers: see kDepth.
#include "runtime/cube/product.h"

#include <memory>

#include "runtime/numeric/conversion.h"
#include "runtime/numeric/panel.h"
#include "runtime/numeric/transpose.h"

namespace ksan::runtime {
namespace {

constexpr size_t kWidth = Panel::kWidth;
static_assert(kWidth == kFractalRows);
// Of one pass over k. Sums of so many products of bytes stay below 2^24.
constexpr size_t kDepth = 256;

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
      AddPanel(panel);
    }
  }
}

}  // namespace ksan::runtime
