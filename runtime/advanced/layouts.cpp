// The calls that move elements to other places.
#include <algorithm>
#include <array>
#include <cstring>

#include "runtime/advanced/plan.h"

namespace ksan::runtime::advanced {
namespace {

enum { kDst, kSrc };

void PrepareBroadcast(Plan& plan, Extent to, Extent from) {
  // Bytes go by way of half.
  const bool is_bytes = plan.BitsOf(kSrc) == 8;
  const uint64_t size = is_bytes ? 2 : plan.BitsOf(kSrc) / 8;
  const uint64_t count = from.rows * from.columns;
  const uint64_t halves =
      is_bytes ? 2 * (AlignUp(count, kFractal) + AlignUp(to.rows * to.columns, kFractal)) : 0;
  plan.order = {Set(kScratch)};
  if (count == 1 || count == to.rows * to.columns) {
    plan.NeedScratch(is_bytes ? halves + kBlock : 0, is_bytes ? halves + kBlock : 0);
    plan.order =
        count == 1 ? Order{.scalar_waits = true, .vector_waits = true} : Order{Set(kDst, kSrc)};
  } else if (from.columns != 1) {
    plan.NeedScratch(halves + kBlock, halves + kBlock);
  } else {
    const uint64_t padded =
        to.columns * size % kBlock != 0 ? AlignUp(to.columns * size, kBlock) : 0;
    plan.NeedScratch(halves + kBlock / size * (kBlock + padded),
                     halves + AlignUp(to.rows, 8) * kBlock + to.rows * padded);
    plan.order = {Set(kSrc, kScratch)};
  }
}

// The rows and columns are dst's. extents: src's.
void Broadcast(Plan& plan) {
  const Extent to{plan.call.rows, plan.call.columns};
  const Extent from{plan.call.extents[0], plan.call.extents[1]};
  PrepareBroadcast(plan, to, from);
  if (!plan.Require((from.rows == 1 || from.rows == to.rows) &&
                        (from.columns == 1 || from.columns == to.columns),
                    "an extent of srcShape is neither 1 nor that of dstShape")) {
    return;
  }
  plan.Require(from.rows == to.rows || from.columns == 1 || from.columns % plan.PerBlock(kSrc) == 0,
               "the rows that are repeated do not fill whole blocks of 32 bytes");
  if (from.rows * from.columns > 1 && from.rows * from.columns != to.rows * to.columns &&
      from.columns == 1) {
    plan.KeepApart(kDst, Set(kSrc));
  }
  const Matrix dst = plan.Result(kDst, to);
  const Matrix src = plan.Source(kSrc, from);
  if (from.rows * from.columns == 1) {
    plan.AlignToElement(src);
  }
  plan.moves = {dst, src, [=](const Operands&, const MoveSink& move) {
                  for (uint64_t at = 0; at < to.rows * to.columns; at += from.columns) {
                    move(at, from.rows == 1 ? 0 : at / to.columns * from.columns, from.columns);
                  }
                }};
}

// extents: leftPad and rightPad. Rows that fill whole blocks are padded over their unused columns.
void Pad(Plan& plan) {
  const KsanSeries& call = plan.call;
  constexpr uint64_t kTwoFractals = 2 * kFractal * kBlock;
  plan.NeedScratch(kTwoFractals,
                   kTwoFractals * CeilDiv(uint64_t{call.rows} * call.columns, kFractal));
  const uint64_t stride = AlignUp(call.columns, plan.PerBlock(kSrc));
  const bool is_aligned = stride == call.columns;
  const uint64_t left = call.extents[0];
  const uint64_t kept = is_aligned ? call.used_columns : call.columns;
  const uint64_t end = left + kept + call.extents[1];
  if (is_aligned) {
    plan.LeaveScratchAlone();
    plan.order = Order{Set(kDst, kSrc), Set(kDst)}.KeepingMask();
  } else {
    plan.KeepApart(kDst, Set(kSrc));
    plan.order = Order{Set(kScratch), Set(kDst, kScratch)}.KeepingMask();
  }
  if (!plan.Require(!is_aligned || left == 0,
                    "rows of whole blocks cannot be padded on the left") ||
      !plan.RequireRange("the padded width", end, 0, stride)) {
    return;
  }
  const Matrix dst = plan.Result(kDst, {call.rows, is_aligned ? stride : end, stride});
  const Matrix src = plan.Source(kSrc, {call.rows, call.columns});
  plan.compute = [=, value = call.element](const Operands& memory) {
    for (uint64_t row = 0; row < dst.rows; ++row) {
      for (uint64_t i = 0; i < end; ++i) {
        if (i < left || i >= left + kept) {
          memory.SetBits(dst, row, i, value);
        }
      }
    }
  };
  plan.moves = {dst, src, [=](const Operands&, const MoveSink& move) {
                  for (uint64_t row = 0; row < dst.rows; ++row) {
                    move(dst.IndexOf(row, left), src.IndexOf(row, 0), kept);
                    if (end < dst.columns) {
                      move(dst.IndexOf(row, end), src.IndexOf(row, end), dst.columns - end);
                    }
                  }
                }};
}

// extents: rightPad.
void UnPad(Plan& plan) {
  const KsanSeries& call = plan.call;
  plan.order = kOneInstruction;
  if (!plan.RequireMultiple("srcWidth", call.columns, plan.PerBlock(kSrc)) ||
      !plan.RequireRange("rightPad", call.extents[0], 0,
                         std::min<uint64_t>(plan.PerBlock(kSrc) - 1, call.columns))) {
    return;
  }
  const Matrix dst = plan.Result(kDst, {call.rows, call.columns - call.extents[0]});
  const Matrix src = plan.Source(kSrc, {dst.rows, dst.columns, call.columns});
  plan.moves = {dst, src, [=](const Operands&, const MoveSink& move) {
                  for (uint64_t row = 0; row < dst.rows; ++row) {
                    move(dst.IndexOf(row, 0), src.IndexOf(row, 0), dst.columns);
                  }
                }};
}

using Point = std::array<uint64_t, 4>;

// Where an array of four axes keeps its elements, and how many there are with the padding.
struct Layout {
  uint64_t size;
  std::function<uint64_t(uint64_t, uint64_t, uint64_t, uint64_t)> index;
};

// The padding of dst becomes zero.
void Rearrange(Plan& plan, Point extents, const Layout& to, const Layout& from) {
  constexpr uint64_t kMostExtent = 1 << 15;  // So that no product of four wraps around.
  if (!plan.RequireRange("an extent", std::ranges::max(extents), 0, kMostExtent)) {
    return;
  }
  plan.KeepApart(kDst, Set(kSrc));
  const Matrix dst = plan.Result(kDst, {1, to.size});
  plan.compute = [=](const Operands& memory) {
    std::memset(memory.At(dst, 0), 0, dst.columns * dst.bits / 8);
  };
  plan.moves = {dst, plan.Source(kSrc, {1, from.size}), [=](const Operands&, const MoveSink& move) {
                  for (uint64_t i = 0; i < extents[0] * extents[1]; ++i) {
                    const uint64_t a = i / extents[1];
                    const uint64_t b = i % extents[1];
                    for (uint64_t c = 0; c < extents[2]; ++c) {
                      for (uint64_t d = 0; d < extents[3]; ++d) {
                        move(to.index(a, b, c, d), from.index(a, b, c, d), 1);
                      }
                    }
                  }
                }};
}

// The place of an element in the `matrix`th of a row of NZ matrices.
uint64_t InFractals(uint64_t matrix, uint64_t rows, uint64_t columns, uint64_t row,
                    uint64_t column) {
  return matrix * rows * columns + (column / kFractal * rows + row) * kFractal + column % kFractal;
}

#define KSAN_LAYOUT(size, place)                                                \
  Layout {                                                                      \
    size, [=](uint64_t b, uint64_t n, uint64_t s, uint64_t d) { return place; } \
  }

// extents: B, N, S, H / N, and the TransposeType. A plain matrix is S by H / N.
void Transpose(Plan& plan) {
  enum { kNz2Nd = 1, kNz2Nz, kSplitNz, kSplitNd, kJoinNd, kJoinNz, kPlain };
  const uint32_t* extents = plan.call.extents;
  const uint32_t type = extents[4];
  const uint64_t heads = extents[1];
  const uint64_t rows = AlignUp(extents[2], kFractal);
  const uint64_t width = extents[3];
  const uint64_t padded = AlignUp(width, kFractal);
  const uint64_t joined = AlignUp(heads * width, kFractal);
  const uint64_t fractal = kFractal * kFractal * plan.BitsOf(kSrc) / 8;
  if (type <= kNz2Nz) {
    plan.NeedScratch(fractal, fractal * rows / kFractal);
  } else if (type < kPlain) {
    plan.NeedScratch(2 * fractal, 2 * fractal);
  }
  plan.order = (type == kPlain ? kOneInstruction : Order{0, Set(kDst, kScratch)}).KeepingMask();
  if (!plan.RequireRange("transposeType", type, kNz2Nd, kPlain)) {
    return;
  }
  if (type == kPlain) {
    plan.RequireMultiple("the height", extents[2], kFractal);
    plan.RequireMultiple("the width", width, kFractal);
  }
  const uint64_t split_size = extents[0] * heads * rows * padded;
  const uint64_t joined_size = extents[0] * rows * joined;
  const Layout split_nz = KSAN_LAYOUT(split_size, InFractals(b * heads + n, rows, padded, s, d));
  const Layout split_nd = KSAN_LAYOUT(split_size, ((b * heads + n) * rows + s) * padded + d);
  const Layout joined_nz = KSAN_LAYOUT(joined_size, InFractals(b, rows, joined, s, n * width + d));
  const std::array<std::pair<Layout, Layout>, kPlain> layouts = {{
      {KSAN_LAYOUT(split_size, ((b * rows + s) * heads + n) * padded + d), split_nz},
      {KSAN_LAYOUT(split_size, InFractals(b * rows + s, heads, padded, n, d)), split_nz},
      {split_nz, joined_nz},
      {split_nd, joined_nz},
      {KSAN_LAYOUT(joined_size, (b * rows + s) * joined + n * width + d), split_nz},
      {joined_nz, split_nz},
      {KSAN_LAYOUT(split_size, ((b * heads + n) * padded + d) * rows + s), split_nd},
  }};
  Rearrange(plan, {extents[0], heads, rows, width}, layouts[type - 1].first,
            layouts[type - 1].second);
}

#undef KSAN_LAYOUT

// extents: N, C, D and H * W. The other side of NCDHW is FRACTAL_Z_3D or NDC1HWC0, and it is the
// source if the two are swapped.
void TransData(Plan& plan) {
  const uint32_t* extents = plan.call.extents;
  const uint64_t samples = extents[0];
  const uint64_t channels = extents[1];
  const uint64_t depth = extents[2];
  const uint64_t area = extents[3];
  const bool is_fractal = plan.Has(KSAN_SERIES_FRACTAL);
  const bool to_plain = plan.Has(KSAN_SERIES_SWAPPED);
  const uint64_t all_samples = is_fractal ? AlignUp(samples, kFractal) : samples;
  const uint64_t all_channels = AlignUp(channels, kFractal);
  const uint64_t all_area = AlignUp(area, kFractal);
  uint64_t elements = depth * all_channels * all_area * (is_fractal ? all_samples : 1);
  if (!is_fractal) {
    elements += to_plain ? kFractal * kFractal : depth * all_area;
  } else if (!to_plain) {
    elements += depth * std::max(channels * all_area, area * all_samples);
  } else if (samples != all_samples || channels != all_channels) {
    elements *= 2;
  }
  plan.NeedScratch(2 * elements, 2 * elements);
  plan.order = {Set(kScratch)};
  const Layout plain{samples * channels * depth * all_area,
                     [=](uint64_t n, uint64_t c, uint64_t d, uint64_t i) {
                       return ((n * channels + c) * depth + d) * all_area + i;
                     }};
  const Layout packed{all_samples * all_channels * depth * area,
                      [=](uint64_t n, uint64_t c, uint64_t d, uint64_t i) {
                        return is_fractal ? InFractals(d, area * all_samples, all_channels,
                                                       i * all_samples + n, c)
                                          : InFractals(n * depth + d, area, all_channels, i, c);
                      }};
  Rearrange(plan, {samples, channels, depth, area}, to_plain ? plain : packed,
            to_plain ? packed : plain);
}

}  // namespace

std::vector<NamedRecipe> LayoutRecipes() {
  return {{"Broadcast", Broadcast},
          {"Pad", Pad},
          {"UnPad", UnPad},
          {"Transpose", Transpose},
          {"TransData", TransData}};
}

}  // namespace ksan::runtime::advanced
