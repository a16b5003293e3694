// The calls that reduce the rows or the columns of a matrix, and CumSum.
#include <bit>

#include "runtime/advanced/feeds.h"
#include "runtime/advanced/rows.h"

namespace ksan::runtime::advanced {
namespace {

enum { kDst, kSrc };

using Combine = float (*)(float, float);

float Add(float a, float b) { return a + b; }
float Multiply(float a, float b) { return a * b; }

// Neighbours pair up, level by level, and each result is kept in `type`. It overwrites `values`.
float Fold(std::span<float> values, Combine combine, KsanType type) {
  for (size_t count = values.size(); count > 1; count = (count + 1) / 2) {
    for (size_t i = 0; i < count; i += 2) {
      values[i / 2] = i + 1 < count ? Rounded(type, combine(values[i], values[i + 1])) : values[i];
    }
  }
  return values[0];
}

Matrix Reduce(Plan& plan, Combine combine, KsanType type, bool is_mean) {
  const KsanSeries& call = plan.call;
  const bool is_down = plan.Has(KSAN_SERIES_FIRST_AXIS);
  const Matrix dst = plan.Result(kDst, is_down ? Extent{1, call.used_columns} : Extent{call.rows});
  const Matrix src = plan.Source(kSrc, {call.rows, call.used_columns, call.columns});
  if (!is_down && !is_mean) {
    plan.AlignToElement(dst);
  }
  plan.Feeds(is_down ? By::kElement : By::kRow, {dst}, {src});
  plan.compute = [=](const Operands& memory) {
    const Grid values = memory.Load(src);
    Grid results(dst.rows, dst.columns);
    std::vector<float> line(is_down ? src.rows : src.columns);
    const float factor = is_mean ? Rounded(type, 1.0F / line.size()) : 1;
    for (size_t at = 0; at < results.all().size(); ++at) {
      for (size_t i = 0; i < line.size(); ++i) {
        line[i] = is_down ? values[i][at] : values[at][i];
      }
      results.all()[at] = Fold(line, combine, type) * factor;
    }
    memory.Store(dst, results);
  };
  return src;
}

// Scratch holds the sum of each repeat of a row. A row of one repeat takes a single instruction.
void SumRows(Plan& plan, bool is_mean) {
  const KsanSeries& call = plan.call;
  const bool is_wide = plan.Has(KSAN_SERIES_WIDE);
  const uint64_t bytes = is_wide ? sizeof(float) : plan.BitsOf(kSrc) / 8;
  const uint64_t repeats = CeilDiv(call.used_columns * bytes, kRepeat);
  const uint64_t size = AlignUp(repeats * (is_mean ? 1 : bytes), kBlock) +
                        (is_wide ? call.columns * sizeof(float) : 0);
  plan.NeedScratch(size, size);
  plan.order = {Set(kSrc, kScratch)};
  if (repeats <= 1 && !is_wide) {
    plan.LeaveScratchAlone();
    plan.order = is_mean ? Order{Set(kSrc, kDst)} : kOneInstruction;
  }
  plan.order.last = is_mean && !is_wide ? Set(kDst) : 0;
  if (plan.RequireRows(kSrc, "inner", "n")) {
    Reduce(plan, Add, is_wide ? KSAN_F32 : plan.TypeOf(kSrc), is_mean);
  }
}

// The largest power of two below `count`, which is what is left after the first round of pairs.
uint64_t Halved(uint64_t count) { return count <= 1 ? 1 : std::bit_floor(count - 1); }

enum class Kind { kExtreme, kSum, kMean, kProduct };

uint64_t ScratchAlongRows(const Plan& plan, Kind kind) {
  const uint64_t rows = plan.call.rows;
  const uint64_t columns = plan.call.used_columns;
  const uint64_t bytes = columns * plan.BitsOf(kSrc) / 8;
  if (plan.TypeOf(kSrc) == KSAN_U8) {
    return 2 * AlignUp(bytes, kBlock) + rows * kBlock;
  }
  const uint64_t half_row = sizeof(float) * (rows > 1 ? Halved(columns) : std::bit_floor(columns));
  switch (kind) {
    case Kind::kExtreme:
      return bytes <= kBlock ? 0 : rows * (bytes < kRepeat ? kBlock : kRepeat);
    case Kind::kProduct:
      return std::max(half_row, kBlock) + rows * kBlock + kRepeat;
    default:
      return bytes <= kRepeat ? 0 : rows * half_row;
  }
}

// extents: srcInnerPad.
void ReduceByPattern(Plan& plan, Kind kind, Combine combine) {
  KsanSeries& call = plan.call;
  call.columns = AlignUp(call.used_columns, plan.PerBlock(kSrc));
  const bool is_down = plan.Has(KSAN_SERIES_FIRST_AXIS);
  const bool is_bytes = plan.TypeOf(kSrc) == KSAN_U8;
  uint64_t size = is_down ? Halved(call.rows) * call.columns * plan.BitsOf(kSrc) / 8
                          : ScratchAlongRows(plan, kind);
  const bool reuses = plan.Has(KSAN_SERIES_REUSES_SOURCE) && (is_down || !is_bytes) && size != 0;
  if (reuses) {
    size = kind == Kind::kProduct && !is_down ? kRepeat : 0;
  }
  plan.NeedScratch(size, size);
  const bool is_open =
      !is_down && !is_bytes && call.used_columns > plan.PerBlock(kSrc) &&
      (kind == Kind::kProduct ||
       (kind == Kind::kExtreme && call.columns * plan.BitsOf(kSrc) / 8 != kRepeat));
  plan.order = {Set(kSrc, kScratch), is_open ? Set(kDst, kScratch) : 0};
  plan.Require(call.extents[0] != 0 || call.columns == call.used_columns,
               "srcInnerPad is false, and this chip takes only rows that are padded to 32 bytes");
  if (plan.RequireRange("srcShape[0]", call.rows, 1, UINT32_MAX) &&
      plan.RequireRange("srcShape[1]", call.used_columns, 1, UINT32_MAX)) {
    const Matrix src = Reduce(plan, combine, plan.TypeOf(kSrc), kind == Kind::kMean);
    if (reuses && (!is_down || call.rows > 1)) {
      plan.Spoil(src);
    }
  }
}

void ReduceXorSum(Plan& plan) {
  constexpr int kOther = kSrc + 1;
  const bool reuses = plan.Has(KSAN_SERIES_REUSES_SOURCE);
  const uint64_t size = (reuses ? 2 : 3) * std::max(plan.call.columns * sizeof(int16_t), kRepeat);
  plan.NeedScratch(size, size);
  plan.order = {.first = Set(kSrc, kOther, kScratch),
                .scalar_waits = true,
                .vector_waits = true,
                .output_waits = true,
                .waits_last = true};
  const Matrix dst = plan.Result(kDst, {});
  plan.AlignToElement(dst);
  const Matrix one = plan.Source(kSrc, {1, plan.call.columns});
  const Matrix other = plan.Source(kOther, one);
  plan.Feeds(By::kRow, {dst}, {one, other});
  if (reuses) {
    plan.Spoil(one);
    plan.Spoil(other);
  }
  plan.compute = [=](const Operands& memory) {
    int64_t sum = 0;
    for (uint64_t i = 0; i < one.columns; ++i) {
      sum += static_cast<int16_t>(memory.Bits(one, 0, i) ^ memory.Bits(other, 0, i));
    }
    memory.SetBits(dst, 0, 0, std::clamp<int64_t>(sum, INT16_MIN, INT16_MAX));
  };
}

void CumSum(Plan& plan) {
  constexpr int kLastRow = kSrc + 1;
  const uint64_t rows = plan.call.rows;
  const uint64_t columns = plan.call.columns;
  const bool is_down = plan.Has(KSAN_SERIES_FIRST_AXIS);
  if (is_down) {
    const uint64_t size = plan.IsFloat(kSrc) ? 0 : rows * columns * sizeof(float);
    plan.NeedScratch(size, size);
  } else {
    const uint64_t strip = kFractal * columns * (plan.IsFloat(kSrc) ? 8 : 6);
    plan.NeedScratch(strip, strip * CeilDiv(rows, kFractal));
  }
  plan.order = {Set(kSrc, kScratch)};
  plan.RequireMultiple("inner", columns, plan.PerBlock(kSrc));
  if (!plan.RequireRange("outter", rows, 1, UINT32_MAX) ||
      !plan.RequireRange("inner", columns, 1, UINT32_MAX)) {
    return;
  }
  const Matrix dst = plan.Result(kDst, {rows, columns});
  const Matrix src = plan.Source(kSrc, dst);
  const auto last =
      plan.IsGiven(kLastRow) ? std::optional(plan.Result(kLastRow, {1, columns})) : std::nullopt;
  plan.other_feeds = [=](shadow::Flow& flow) {
    const auto feed = [&](const Matrix& to, uint64_t to_row, uint64_t row) {
      for (uint64_t i = 0; i < (is_down ? row + 1 : columns); ++i) {
        is_down ? flow.Compute(BitsAt(to, to_row * columns, columns),
                               BitsAt(src, i * columns, columns), columns)
                : flow.Compute(BitsAt(to, to_row * columns + i, columns - i),
                               BitsAt(src, row * columns + i, 1), 1);
      }
    };
    for (uint64_t row = 0; row < rows; ++row) {
      feed(dst, row, row);
    }
    if (last) {
      feed(*last, 0, rows - 1);
    }
  };
  plan.compute = [=](const Operands& memory) {
    Grid values = memory.Load(src);
    for (uint64_t row = is_down ? 1 : 0; row < rows; ++row) {
      for (uint64_t i = is_down ? 0 : 1; i < columns; ++i) {
        values[row][i] += is_down ? values[row - 1][i] : values[row][i - 1];
      }
    }
    memory.Store(dst, values);
    if (last) {
      Grid tail(1, columns);
      std::ranges::copy(values[rows - 1], tail[0].begin());
      memory.Store(*last, tail);
    }
  };
}

}  // namespace

std::vector<NamedRecipe> ReductionRecipes() {
  const auto pattern = [](Kind kind, Combine combine) {
    return [=](Plan& plan) { ReduceByPattern(plan, kind, combine); };
  };
  return {{"Sum", [](Plan& plan) { SumRows(plan, false); }},
          {"Mean", [](Plan& plan) { SumRows(plan, true); }},
          {"ReduceSum", pattern(Kind::kSum, Add)},
          {"ReduceMean", pattern(Kind::kMean, Add)},
          {"ReduceProd", pattern(Kind::kProduct, Multiply)},
          {"ReduceMax", pattern(Kind::kExtreme, Larger)},
          {"ReduceMin", pattern(Kind::kExtreme, Smaller)},
          {"ReduceAny", pattern(Kind::kExtreme, Larger)},
          {"ReduceAll", pattern(Kind::kExtreme, Smaller)},
          {"ReduceXorSum", ReduceXorSum},
          {"CumSum", CumSum}};
}

}  // namespace ksan::runtime::advanced
