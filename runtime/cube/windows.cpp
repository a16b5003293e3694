#include "runtime/cube/windows.h"

namespace ksan::runtime {
namespace {

enum Side : uint8_t { kLeft, kRight, kTop, kBottom };

int64_t Margin(const WindowModes& modes, Side side) { return Field(modes.map, 32 + 8 * side, 8); }

uint64_t BlocksPerRepeat(const KsanWindowLoad& load) {
  return DivideUp(load.columns * load.element_bits, kBlockBytes * 8);
}

class Selector {
 public:
  Selector(const KsanWindowLoad& load, const WindowModes& modes)
      : load_(load),
        modes_(modes),
        width_(modes.map_width()),
        height_(modes.map_height()),
        windows_across_(CountWindows(load, modes)[0]),
        taps_(uint64_t{load.filter_width} * load.filter_height),
        planes_(load.channels * load.element_bits / 8 / kBlockBytes),
        packed_bytes_(load.channels * load.element_bits / 8 % kBlockBytes),
        selection_(ShapeOfSelection(load, modes)) {
    // A width that the chip does not pack has been reported, and counts as a whole block.
    if (packed_bytes_ != 0 && !std::has_single_bit(packed_bytes_)) {
      ++planes_;
      packed_bytes_ = 0;
    }
  }

  WindowSelection Select() && {
    const bool sideways = modes_.repeats_along_rows();
    const uint64_t blocks = BlocksPerRepeat(load_);
    const uint64_t first_block = load_.first_column * load_.element_bits / 8 / kBlockBytes;
    for (uint64_t block = 0; block < selection_.blocks; ++block) {
      const uint64_t source_block =
          first_block + block / blocks * modes_.repeat_stride() + block % blocks;
      for (uint64_t repeat = 0; repeat < (sideways ? 1 : modes_.repeats()); ++repeat) {
        const uint64_t row = repeat * RoundUp(load_.rows, kFractalRows);
        SelectBlock((block * selection_.rows + row) * kBlockBytes, source_block,
                    load_.first_row + repeat * modes_.repeat_stride() * kFractalRows);
      }
    }
    return std::move(selection_);
  }

 private:
  void SelectBlock(uint64_t offset, uint64_t block, uint64_t first_row) {
    const uint64_t plane = std::min(block / taps_, planes_);
    const uint64_t start = load_.source + plane * width_ * height_ * kBlockBytes;
    if (plane < planes_) {
      SelectTap(offset, start, kBlockBytes, block % taps_, first_row);
      return;
    }
    for (uint64_t byte = 0; packed_bytes_ != 0 && byte < kBlockBytes; byte += packed_bytes_) {
      const uint64_t tap = ((block - planes_ * taps_) * kBlockBytes + byte) / packed_bytes_;
      if (tap < taps_) {
        SelectTap(offset + byte, start, packed_bytes_, tap, first_row);
      }
    }
  }

  // Takes the same pixel of each selected window.
  void SelectTap(uint64_t offset, uint64_t plane, uint64_t pixel_bytes, uint64_t tap,
                 uint64_t first_row) {
    const int64_t left = tap % load_.filter_width * load_.dilation_x - Margin(modes_, kLeft);
    const int64_t top = tap / load_.filter_width * load_.dilation_y - Margin(modes_, kTop);
    const bool can_run = load_.stride_x == 1 && pixel_bytes == kBlockBytes;
    for (uint64_t row = 0; row < load_.rows;) {
      const uint64_t across = (first_row + row) % windows_across_;
      const uint64_t x = across * load_.stride_x + left;
      const uint64_t y = (first_row + row) / windows_across_ * load_.stride_y + top;
      uint64_t run = 1;
      if (x < width_ && y < height_) {
        run = can_run ? std::min({load_.rows - row, windows_across_ - across, width_ - x}) : 1;
        Add(offset + row * kBlockBytes, plane + (y * width_ + x) * pixel_bytes, run * pixel_bytes);
      }
      row += run;
    }
  }

  void Add(uint64_t offset, uint64_t source, uint64_t length) {
    std::vector<WindowSelection::Piece>& pieces = selection_.pieces;
    while (length != 0) {
      uint64_t part = length;
      if (modes_.boundary != 0) {
        source %= modes_.boundary;
        part = std::min(length, modes_.boundary - source);
      }
      if (!pieces.empty() && pieces.back().offset + pieces.back().length == offset &&
          pieces.back().source + pieces.back().length == source) {
        pieces.back().length += part;
      } else {
        pieces.push_back({offset, source, part});
      }
      offset += part;
      source += part;
      length -= part;
    }
  }

  const KsanWindowLoad& load_;
  const WindowModes& modes_;
  uint64_t width_;
  uint64_t height_;
  uint64_t windows_across_;
  uint64_t taps_;
  uint64_t planes_;        // Whole ones.
  uint64_t packed_bytes_;  // Of a pixel in the last plane, or 0.
  WindowSelection selection_;
};

}  // namespace

std::array<uint64_t, 2> CountWindows(const KsanWindowLoad& load, const WindowModes& modes) {
  const auto count = [](int64_t extent, int64_t filter, int64_t dilation, int64_t stride) {
    const int64_t slack = extent - (filter - 1) * dilation - 1;
    return static_cast<uint64_t>(slack < 0 ? 0 : slack / std::max<int64_t>(stride, 1) + 1);
  };
  return {count(modes.map_width() + Margin(modes, kLeft) + Margin(modes, kRight), load.filter_width,
                load.dilation_x, load.stride_x),
          count(modes.map_height() + Margin(modes, kTop) + Margin(modes, kBottom),
                load.filter_height, load.dilation_y, load.stride_y)};
}

WindowSelection ShapeOfSelection(const KsanWindowLoad& load, const WindowModes& modes) {
  const bool sideways = modes.repeats_along_rows();
  return {RoundUp(load.rows, kFractalRows) * (sideways ? 1 : modes.repeats()),
          BlocksPerRepeat(load) * (sideways ? modes.repeats() : 1)};
}

WindowSelection SelectWindows(const KsanWindowLoad& load, const WindowModes& modes) {
  return Selector(load, modes).Select();
}

}  // namespace ksan::runtime
