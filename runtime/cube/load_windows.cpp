// The load that unfolds a feature map into L0A or L0B. With a filter of one pixel it is also the
// usual way to load a block of a plain matrix.
#include <fmt/format.h>

#include "runtime/cube/shuffle_trace.h"
#include "runtime/cube/windows.h"
#include "runtime/numeric/transpose.h"
#include "runtime/numeric/types.h"

namespace ksan::runtime {
namespace {

using shadow::Footprint;
using shadow::Space;
using Piece = WindowSelection::Piece;

// Where the selection goes. It moves in tiles: fractals, or squares when it is transposed.
class Layout {
 public:
  Layout(const KsanWindowLoad& load, const WindowModes& modes)
      : is_right_(load.to == KSAN_L0B),
        transposes_(is_right_ || load.transposes != 0),
        per_block_(kBlockBytes * 8 / load.element_bits),
        tile_rows_(transposes_ ? per_block_ : kFractalRows) {
    const WindowSelection shape = ShapeOfSelection(load, modes);
    rows_ = shape.rows;
    blocks_ = transposes_ ? RoundUp(shape.blocks, kFractalRows / per_block_) : shape.blocks;
    // In L0B, eight rows of 32-bit elements are a whole band of fractals.
    bands_ = DivideUp(is_right_ && modes.repeats() == 1 ? load.rows : rows_, tile_rows_);
  }

  uint64_t staged_bytes() const { return rows_ * blocks_ * kBlockBytes; }
  uint64_t bytes() const { return bands_ * tile_rows_ * blocks_ * kBlockBytes; }

  void Arrange(std::byte* to, const std::byte* staged) const {
    for (uint64_t block = 0; block < blocks_; ++block) {
      for (uint64_t band = 0; band < bands_; ++band) {
        std::byte* tile = to + OffsetOf(band, block);
        const std::byte* from = staged + (block * rows_ + band * tile_rows_) * kBlockBytes;
        if (!transposes_) {
          std::memcpy(tile, from, kFractalBytes);
        } else if (per_block_ == kFractalRows) {
          Transpose<uint16_t>(tile, kBlockBytes, from, kBlockBytes, kFractalRows, kFractalRows);
        } else {
          Transpose<uint32_t>(tile, kBlockBytes, from, kBlockBytes, per_block_, per_block_);
        }
      }
    }
  }

  // These count elements. A step leads to the next one of a block.
  uint64_t step() const { return transposes_ ? per_block_ : 1; }
  uint64_t PlaceOf(uint64_t staged) const {
    const uint64_t column = staged % per_block_;
    const uint64_t row = staged / per_block_ % rows_;
    const uint64_t tile = OffsetOf(row / tile_rows_, staged / per_block_ / rows_) / kBlockBytes;
    return transposes_ ? (tile + column) * per_block_ + row % tile_rows_
                       : (tile + row % tile_rows_) * per_block_ + column;
  }

 private:
  uint64_t OffsetOf(uint64_t band, uint64_t block) const {
    if (is_right_ || !transposes_) {
      return (band * blocks_ + block) * tile_rows_ * kBlockBytes;
    }
    const uint64_t row = block * per_block_;
    return (row / kFractalRows * bands_ + band) * kFractalBytes + row % kFractalRows * kBlockBytes;
  }

  bool is_right_;
  bool transposes_;
  uint64_t per_block_;
  uint64_t tile_rows_;
  uint64_t rows_;
  uint64_t blocks_;
  uint64_t bands_;  // Rows of tiles.
};

Footprint SourceOf(Execution& execution, const std::vector<Piece>& pieces) {
  const Piece& first = pieces.front();
  const uint64_t stride = pieces.size() > 1 ? pieces[1].source - first.source : 0;
  bool is_regular = pieces.back().source >= first.source;
  const std::span<shadow::Range> ranges = execution.Scratch(pieces.size());
  for (size_t i = 0; i < pieces.size(); ++i) {
    ranges[i] = {pieces[i].source, pieces[i].source + pieces[i].length};
    is_regular &= pieces[i].length == first.length && pieces[i].source == first.source + i * stride;
  }
  if (is_regular) {
    return Grid(first.source, first.length, {pieces.size(), stride});
  }
  std::ranges::sort(ranges, {}, &shadow::Range::begin);
  size_t last = 0;
  for (const shadow::Range range : ranges) {
    if (range.begin <= ranges[last].end) {
      ranges[last].end = std::max(ranges[last].end, range.end);
    } else {
      ranges[++last] = range;
    }
  }
  return Footprint::Scattered(ranges[0].begin, ranges.first(last + 1));
}

void LoadWindows(Execution& execution, const KsanWindowLoad& load, const WindowModes& modes) {
  constexpr uint64_t kMostBytes = 16 << 20;  // Hundreds of times what L0A or L0B holds.
  const Layout layout(load, modes);
  const Space space = SpaceOf(load.to);
  const Footprint written = Footprint::Dense(load.destination, layout.bytes());
  if (layout.bytes() > kMostBytes) {
    execution.Write(space, written, kFractalBytes);
    return;
  }
  const std::vector<Piece> pieces = SelectWindows(load, modes).pieces;
  const uint32_t padding =
      load.element_bits == 32 ? modes.padding : Field(modes.padding, 0, 16) * 0x10001;
  std::vector<uint32_t> words(layout.staged_bytes() / sizeof(padding), padding);
  auto* staged = reinterpret_cast<std::byte*>(words.data());
  if (!pieces.empty()) {
    const Footprint source = SourceOf(execution, pieces);
    // Pixels lie at multiples of their size from the map, whose own alignment this checks.
    const uint32_t alignment = load.source % kBlockBytes == 0 ? 1 : kBlockBytes;
    const std::byte* from = execution.Read(Space::kL1, source, alignment);
    for (const Piece& piece : pieces) {
      std::memcpy(staged + piece.offset, from + (piece.source - source.address), piece.length);
    }
  }
  layout.Arrange(execution.Write(space, written, kFractalBytes), staged);
  execution.Trace([&](shadow::Flow& flow) {
    ShuffleTrace trace(flow, load.element_bits, layout.bytes());
    for (const Piece& piece : pieces) {
      trace.Take(
          piece.source, piece.length, [&](uint64_t element) { return layout.PlaceOf(element); },
          layout.step(), piece.offset * 8 / load.element_bits);
    }
    trace.Put(space, load.destination, 0, layout.bytes());
  });
}

// False if the load cannot run.
bool Check(Core& core, const KsanWindowLoad& load, const WindowModes& modes) {
  if (Is3510(core)) {
    core.Unsupported("LoadData in three dimensions on dav-3510");
  }
  const uint32_t per_block = kBlockBytes * 8 / load.element_bits;
  CheckRange("l1H", modes.map_height(), 0, INT16_MAX);
  CheckRange("l1W", modes.map_width(), 0, INT16_MAX);
  CheckRange("mStartPt", load.first_row, 0, INT16_MAX);
  CheckRange("strideW", load.stride_x, 0, 63);
  CheckRange("strideH", load.stride_y, 0, 63);
  CheckMultiple(core, "kStartPt", load.first_column, per_block);
  if (const uint32_t rest = load.channels % per_block;
      rest != 0 && (!std::has_single_bit(rest) || rest < (load.element_bits == 4 ? 8 : 4))) {
    core.InvalidParameter(fmt::format(
        "channelSize is {}, which leaves a last block of {} channels that cannot be packed",
        load.channels, rest));
  }
  if (modes.boundary != 0) {
    CheckRange("boundaryValue", modes.boundary, std::max<int64_t>(1024, load.source + 1),
               UINT32_MAX);
  }
  if (load.element_bits < 16 && (load.to == KSAN_L0B || load.transposes != 0)) {
    core.InvalidParameter("only 16-bit and 32-bit elements can be transposed or loaded into L0B");
    return false;
  }
  if (const auto [across, down] = CountWindows(load, modes); across == 0 || down == 0) {
    core.InvalidParameter("the filter is larger than the padded feature map");
    return false;
  }
  return true;
}

}  // namespace

KSAN_API void ksan_cube_load_windows(const KsanWindowLoad* load) {
  Core& core = Core::Current();
  const auto& registers = core.modes().cube.registers;
  const WindowModes modes = {registers[load->uses_right_map != 0 ? KSAN_RIGHT_MAP : KSAN_LEFT_MAP],
                             registers[KSAN_WINDOW_REPEAT], registers[KSAN_WINDOW_BOUNDARY],
                             registers[KSAN_WINDOW_PADDING]};
  const bool is_empty = modes.map_width() == 0 || modes.map_height() == 0 || modes.repeats() == 0 ||
                        load->channels == 0 || load->rows == 0 || load->columns == 0 ||
                        load->filter_width == 0 || load->filter_height == 0;
  if (core.is_cube() && !is_empty && Check(core, *load, modes)) {
    core.Issue(
        Pipe::kMte1, load->to == KSAN_L0A ? "img2colv2_cbuf_to_ca" : "img2colv2_cbuf_to_cb",
        [load = *load, modes](Execution& execution) { LoadWindows(execution, load, modes); });
  }
}

}  // namespace ksan::runtime
