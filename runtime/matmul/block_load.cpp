#include "runtime/matmul/block_load.h"

#include "runtime/cube/shuffle_trace.h"
#include "runtime/numeric/transpose.h"

namespace ksan::runtime::matmul {
namespace {

using shadow::Space;

// A square of elements, as rows of 32 bytes. That of int4b_t is the largest.
using Square = std::array<std::byte, 64 * kBlockBytes>;

void TransposeNibbles(std::byte* to, const std::byte* from) {
  constexpr std::byte kLow{15};
  for (size_t row = 0; row < 64; row += 2) {
    for (size_t byte = 0; byte < kBlockBytes; ++byte) {
      const std::byte upper = from[row * kBlockBytes + byte];
      const std::byte lower = from[(row + 1) * kBlockBytes + byte];
      to[2 * byte * kBlockBytes + row / 2] = (upper & kLow) | lower << 4;
      to[(2 * byte + 1) * kBlockBytes + row / 2] = upper >> 4 | (lower & ~kLow);
    }
  }
}

void TransposeSquare(std::byte* to, const std::byte* from, uint64_t side) {
  switch (side) {
    case 8:
      return Transpose<uint32_t>(to, kBlockBytes, from, kBlockBytes, 8, 8);
    case 16:
      return Transpose<uint16_t>(to, kBlockBytes, from, kBlockBytes, 16, 16);
    case 32:
      return Transpose<uint8_t>(to, kBlockBytes, from, kBlockBytes, 32, 32);
    default:
      return TransposeNibbles(to, from);
  }
}

// In L0 a line, which is a row of A or a column of B, is cut into blocks along K.
class BlockLoad {
 public:
  BlockLoad(const BlockInL1& block, KsanType type, Space to, uint64_t address)
      : from_(block),
        to_(to),
        address_(address),
        bits_(SizeInBits(type)),
        side_(PerBlock(type)),
        source_columns_(DivideUp(block.columns, side_)),
        lines_(RoundUp(block.rows_are_k ? block.columns : block.rows, kFractalRows)),
        k_blocks_(DivideUp(block.rows_are_k ? block.rows : block.columns, side_)) {}

  void operator()(Execution& execution) const {
    const uint64_t column_bytes = from_.rows * kBlockBytes;
    const std::byte* from = execution.Read(
        Space::kL1, Grid(from_.address, column_bytes, {source_columns_, from_.column_stride}),
        kBlockBytes);
    std::byte* to =
        execution.Write(to_, shadow::Footprint::Dense(address_, result_bytes()), kFractalBytes);
    execution.Trace([&](shadow::Flow& flow) { Describe(flow); });
    if (lines_ != (from_.rows_are_k ? from_.columns : from_.rows)) {
      std::memset(to, 0, result_bytes());
    }
    for (uint64_t column = 0; column < source_columns_; ++column) {
      const std::byte* source = from + column * from_.column_stride;
      from_.rows_are_k ? TransposeColumn(to, source, column)
                       : Put(to, source, 0, from_.rows, column);
    }
  }

 private:
  uint64_t result_bytes() const { return lines_ * k_blocks_ * kBlockBytes; }

  uint64_t OffsetOf(uint64_t line, uint64_t k_block) const {
    const uint64_t band = line / kFractalRows;
    const uint64_t fractal =
        to_ == Space::kL0A ? band * k_blocks_ + k_block : k_block * (lines_ / kFractalRows) + band;
    return fractal * kFractalBytes + line % kFractalRows * kBlockBytes;
  }

  void Put(std::byte* to, const std::byte* blocks, uint64_t first_line, uint64_t lines,
           uint64_t k_block) const {
    for (uint64_t line = 0; line < lines; line += kFractalRows) {
      std::memcpy(to + OffsetOf(first_line + line, k_block), blocks + line * kBlockBytes,
                  std::min<uint64_t>(kFractalRows, lines - line) * kBlockBytes);
    }
  }

  void TransposeColumn(std::byte* to, const std::byte* source, uint64_t column) const {
    Square padded;
    Square turned;
    for (uint64_t k_block = 0; k_block < k_blocks_; ++k_block) {
      const std::byte* square = source + k_block * side_ * kBlockBytes;
      if (const uint64_t rows = from_.rows - k_block * side_; rows < side_) {
        padded.fill({});
        square = static_cast<std::byte*>(std::memcpy(padded.data(), square, rows * kBlockBytes));
      }
      TransposeSquare(turned.data(), square, side_);
      Put(to, turned.data(), column * side_, std::min(side_, lines_ - column * side_), k_block);
    }
  }

  void Describe(shadow::Flow& flow) const {
    // Padding that has no place in the result goes to a spare block after it.
    ShuffleTrace trace(flow, bits_, result_bytes() + kBlockBytes);
    for (uint64_t column = 0; column < source_columns_; ++column) {
      trace.Take(from_.address + column * from_.column_stride, from_.rows * kBlockBytes,
                 [&](uint64_t element) {
                   const uint64_t down = element / side_;
                   const uint64_t across = column * side_ + element % side_;
                   const uint64_t line = from_.rows_are_k ? across : down;
                   const uint64_t k = from_.rows_are_k ? down : across;
                   const uint64_t offset =
                       line < lines_ ? OffsetOf(line, k / side_) : result_bytes();
                   return offset * 8 / bits_ + k % side_;
                 });
    }
    trace.Put(to_, address_, 0, result_bytes());
  }

  BlockInL1 from_;
  Space to_;
  uint64_t address_;
  uint32_t bits_;
  uint64_t side_;
  uint64_t source_columns_;
  uint64_t lines_;
  uint64_t k_blocks_;
};

}  // namespace

void LoadBlock(Core& core, const BlockInL1& block, KsanType type, Space to, uint64_t address) {
  core.Issue(Pipe::kMte1, "LoadData", BlockLoad(block, type, to, address));
}

}  // namespace ksan::runtime::matmul
