// The calls that scale and shift data into integers, and back. Where there is no tensor of scales
// or of offsets, scalars[0] or scalars[1] stands for it.
#include <algorithm>
#include <bit>

#include "runtime/advanced/plan.h"

namespace ksan::runtime::advanced {
namespace {

enum { kDst, kSrc, kScale, kOffset };

Grid LoadOr(const Operands& memory, const std::optional<Matrix>& matrix, Extent extent, float all) {
  if (matrix) {
    return memory.Load(*matrix);
  }
  Grid values(extent.rows, extent.columns);
  std::ranges::fill(values.all(), all);
  return values;
}

// `columns` counts all elements. extents: scaleCount and offsetCount. The steps are made in half.
void Quant(Plan& plan) {
  const KsanSeries& call = plan.call;
  const uint64_t count = call.columns;
  plan.NeedScratch(2 * kRepeat, std::max(AlignUp(2 * count, kBlock), 2 * kRepeat));
  plan.scratch.used = AlignUp(2 * count, kBlock);
  plan.scratch.enough = std::min(plan.scratch.enough, plan.scratch.used);
  plan.order = {Set(kSrc, kScratch)};
  const uint64_t width = plan.IsGiven(kScale) ? call.extents[0] : count;
  if (plan.IsGiven(kOffset)) {
    plan.RequireRange("offsetCount", call.extents[1], width, width);
  }
  if (plan.IsGiven(kScale) && (!plan.RequireMultiple("scaleCount", width, kBlock) ||
                               !plan.RequireMultiple("calCount", count, width))) {
    return;
  }
  const Matrix dst = plan.Result(kDst, {CeilDiv(count, width), width});
  const Matrix src = plan.Source(kSrc, dst);
  const std::optional<Matrix> scale = plan.SourceIfGiven(kScale, {1, width});
  const std::optional<Matrix> offset = plan.SourceIfGiven(kOffset, {1, width});
  plan.Feeds(By::kElement, {dst}, {src, scale, offset});
  plan.compute = [=](const Operands& memory) {
    const auto half = [](float value) { return Rounded(KSAN_F16, value); };
    Grid values = memory.Load(src);
    const Grid scales = LoadOr(memory, scale, {1, width}, call.scalars[0]);
    const Grid offsets = LoadOr(memory, offset, {1, width}, call.scalars[1]);
    for (uint64_t row = 0; row < dst.rows; ++row) {
      for (uint64_t i = 0; i < width; ++i) {
        float& x = values[row][i];
        x = half(half(half(x) * half(scales[0][i])) + half(offsets[0][i]));
      }
    }
    memory.Store(dst, values);
  };
}

void Dequant(Plan& plan) {
  const KsanSeries& call = plan.call;
  const uint64_t row = call.columns * sizeof(float);
  plan.NeedScratchByRows(kRepeat + kBlock + row, row, call.rows);
  // The series needs room only for the columns that it computes.
  plan.scratch.enough = (plan.IsGiven(kScale) ? 2 : 1) * sizeof(float) * call.used_columns;
  plan.order = {Set(kScale, kScratch)};
  if (!plan.RequireRows(kSrc, "n", "calCount")) {
    return;
  }
  const uint64_t width = call.used_columns;
  const Matrix dst =
      plan.Result(kDst, {call.rows, width, AlignUp(call.columns, plan.PerBlock(kDst))});
  const Matrix src = plan.Source(kSrc, {call.rows, width, call.columns});
  const std::optional<Matrix> scale = plan.SourceIfGiven(kScale, {1, width});
  plan.Feeds(By::kElement, {dst}, {src, scale});
  plan.compute = [=](const Operands& memory) {
    // The low half of a uint64_t is a float.
    const bool is_packed = scale && scale->type == KSAN_U64;
    Grid scales = LoadOr(memory, is_packed ? std::nullopt : scale, {1, width}, call.scalars[0]);
    for (uint64_t i = 0; i < width && is_packed; ++i) {
      scales[0][i] = std::bit_cast<float>(static_cast<uint32_t>(memory.Bits(*scale, 0, i)));
    }
    Grid values = memory.Load(src);
    for (uint64_t at = 0; at < src.rows; ++at) {
      std::ranges::transform(values[at], scales[0], values[at].begin(), std::multiplies());
    }
    memory.Store(dst, values);
  };
}

void NeedForAntiQuant(Plan& plan, uint64_t scales) {
  const uint64_t count = uint64_t{plan.call.rows} * plan.call.columns;
  constexpr uint64_t kLeast = 4 * kRepeat;
  if (plan.TypeOf(kDst) == KSAN_F16) {
    plan.order = {Set(kSrc, kDst)};
    return;
  }
  if (!plan.IsGiven(kScale)) {
    plan.NeedScratch(kLeast, count * sizeof(float));
  } else if (plan.Has(KSAN_SERIES_TRANSPOSED)) {
    plan.NeedScratch(scales * (kRepeat + 2 * kBlock), scales * (kRepeat + 2 * kBlock));
  } else {
    const uint64_t size = 2 * scales * sizeof(float) + plan.call.rows * kRepeat;
    plan.NeedScratch(size, size);
    plan.scratch.enough = std::min(size, kLeast);  // With less, the series takes a slower way.
  }
  plan.order = {Set(kScratch)};
}

// The axis k runs down the rows, or along them if they are transposed. extents: its groups.
void AntiQuant(Plan& plan) {
  const KsanSeries& call = plan.call;
  const bool is_transposed = plan.Has(KSAN_SERIES_TRANSPOSED);
  const uint64_t k = is_transposed ? call.columns : call.rows;
  const uint64_t groups = call.extents[0];
  const Extent shared = is_transposed ? Extent{call.rows, groups} : Extent{groups, call.columns};
  NeedForAntiQuant(plan, shared.rows * shared.columns);
  plan.KeepApart(kDst, Set(kSrc, kScale, kOffset));
  if (is_transposed) {
    plan.RequireMultiple("k", k, plan.PerBlock(kSrc));
  }
  if (!plan.RequireRange("k", k, 1, UINT32_MAX) || !plan.RequireMultiple("k", k, groups) ||
      !plan.RequireMultiple("the length of a row", call.columns,
                            8 / std::min<uint64_t>(plan.BitsOf(kSrc), 8))) {
    return;
  }
  const Matrix dst = plan.Result(kDst, {call.rows, call.columns});
  const Matrix src = plan.Source(kSrc, dst);
  const std::optional<Matrix> scale = plan.SourceIfGiven(kScale, shared);
  const std::optional<Matrix> offset = plan.SourceIfGiven(kOffset, shared);
  plan.Feeds(By::kElement, {dst}, {src});
  if (!is_transposed && groups == 1) {
    plan.Feeds(By::kElement, {dst}, {scale, offset});
  } else {
    plan.Feeds(By::kRow, {dst.InRows(shared.rows)}, {scale, offset});
  }
  plan.compute = [=](const Operands& memory) {
    Grid values = memory.Load(src);
    const Grid scales = LoadOr(memory, scale, shared, call.scalars[0]);
    const Grid offsets = LoadOr(memory, offset, shared, call.scalars[1]);
    const uint64_t size = k / groups;
    for (uint64_t row = 0; row < dst.rows; ++row) {
      for (uint64_t i = 0; i < dst.columns; ++i) {
        const uint64_t at = is_transposed ? row * groups + i / size : row / size * dst.columns + i;
        values[row][i] = Rounded(dst.type, values[row][i] + offsets.all()[at]) * scales.all()[at];
      }
    }
    memory.Store(dst, values);
  };
}

}  // namespace

std::vector<NamedRecipe> QuantizationRecipes() {
  return {{"AscendQuant", Quant}, {"AscendDequant", Dequant}, {"AscendAntiQuant", AntiQuant}};
}

}  // namespace ksan::runtime::advanced
