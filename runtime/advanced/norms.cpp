// The calls that normalise. scalars[0] is epsilon.
#include "runtime/advanced/plan.h"
#include "runtime/advanced/rows.h"

namespace ksan::runtime::advanced {
namespace {

enum { kDst, kMean, kSpread, kSrc, kGamma, kBeta, kResidual };

uint64_t FloatBlocks(uint64_t count) { return AlignUp(count * sizeof(float), kBlock); }

float Reciprocal(float variance, float epsilon) { return 1 / std::sqrt(variance + epsilon); }

bool Reuses(const Plan& plan) { return plan.Has(KSAN_SERIES_REUSES_SOURCE) && plan.IsFloat(kSrc); }

// Scratch holds the statistics, and three copies of each row that is being worked on.
void NeedCopies(Plan& plan, uint64_t rows, uint64_t columns) {
  plan.NeedScratchByRows(2 * FloatBlocks(rows), (Reuses(plan) ? 2 : 3) * FloatBlocks(columns),
                         rows);
}

// The data, and the optional scale and shift for each of its columns.
struct Affine {
  explicit Affine(Plan& plan)
      : dst(plan.Result(kDst, {plan.call.rows, plan.call.columns})),
        src(plan.Source(kSrc, dst)),
        used(src.First(plan.call.used_columns)),
        gamma(plan.SourceIfGiven(kGamma, {1, dst.columns})),
        beta(plan.SourceIfGiven(kBeta, {1, dst.columns})) {
    plan.Feeds(By::kElement, {dst}, {src, gamma, beta});
    plan.KeepApart(kDst, Set(kGamma, kBeta));
  }

  void Store(const Operands& memory, Grid& values, std::span<const float> means,
             std::span<const float> factors) const {
    const Grid scales = gamma ? memory.Load(*gamma) : Grid();
    const Grid shifts = beta ? memory.Load(*beta) : Grid();
    for (uint64_t row = 0; row < dst.rows; ++row) {
      for (uint64_t i = 0; i < dst.columns; ++i) {
        float& x = values[row][i];
        x = (x - means[row]) * factors[row] * (gamma ? scales[0][i] : 1) +
            (beta ? shifts[0][i] : 0);
      }
    }
    memory.Store(dst, values);
  }

  Matrix dst;
  Matrix src;
  Matrix used;
  std::optional<Matrix> gamma;
  std::optional<Matrix> beta;
};

// With a residual, which is DeepNorm's, the data is scalars[1] times src plus that.
void NormaliseRows(Plan& plan, bool gives_variance) {
  const Affine data(plan);
  const Matrix mean = plan.Result(kMean, {data.dst.rows});
  const Matrix spread = plan.Result(kSpread, {data.dst.rows});
  const std::optional<Matrix> residual = plan.SourceIfGiven(kResidual, data.dst);
  plan.Feeds(By::kElement, {data.dst}, {residual});
  // LayerNorm's own mean takes in the padding, which is documented to be zero.
  const Matrix summed = gives_variance && !residual ? data.src : data.used;
  plan.Feeds(By::kRow, {data.dst, mean, spread},
             {summed, residual ? std::optional(residual->First(data.used.columns)) : residual});
  if (gives_variance && Reuses(plan)) {
    plan.Spoil(data.src);
  }
  plan.compute = [=, epsilon = plan.call.scalars[0],
                  alpha = plan.call.scalars[1]](const Operands& memory) {
    Grid values = memory.Load(data.src);
    if (residual) {
      std::ranges::transform(values.all(), memory.Load(*residual).all(), values.all().begin(),
                             [&](float x, float other) { return alpha * x + other; });
    }
    std::vector<float> means(mean.rows);
    std::vector<float> variances(mean.rows);
    std::vector<float> factors(mean.rows);
    for (uint64_t row = 0; row < mean.rows; ++row) {
      const std::span<const float> used = values[row].first(data.used.columns);
      means[row] = SumOf(values[row].first(summed.columns)) / used.size();
      variances[row] = SpreadOf(used, means[row]) / used.size();
      factors[row] = Reciprocal(variances[row], epsilon);
    }
    data.Store(memory, values, means, factors);
    memory.StoreColumn(mean, means);
    memory.StoreColumn(spread, gives_variance ? variances : factors);
  };
}

// DeepNorm's third result is the variance too, although it is documented as its reciprocal root.
void LayerNorm(Plan& plan) {
  NeedCopies(plan, plan.call.rows, plan.call.columns);
  plan.order = {.first = Set(kSrc, kScratch), .scalar_waits = plan.IsGiven(kResidual)};
  if (plan.RequireRows(kSrc, "hLength", "originalHLength")) {
    NormaliseRows(plan, true);
  }
}

void NeedForNormalize(Plan& plan, uint64_t more) {
  const uint64_t row = FloatBlocks(plan.call.columns);
  plan.NeedScratch(
      more + std::max(FloatBlocks(plan.call.rows), (plan.IsFloat(kGamma) ? 2 : 4) * row),
      more + 2 * row * (1 + AlignUp(plan.call.rows, 8)));
}

void LayerNormWithRstd(Plan& plan) {
  NeedForNormalize(plan, FloatBlocks(plan.call.rows));
  plan.order = {.first = Set(kScratch), .scalar_waits = true, .vector_waits = true};
  if (plan.RequireRows(kSrc, "rLengthWithPadding", "rLength")) {
    NormaliseRows(plan, false);
  }
}

// Its mean and variance are sources.
void Normalize(Plan& plan) {
  constexpr int kRstd = kResidual;
  NeedForNormalize(plan, 0);
  plan.order = {.first = Set(kSpread, kRstd), .scalar_waits = true, .vector_waits = true};
  if (!plan.RequireRows(kSrc, "rLengthWithPadding", "rLength")) {
    return;
  }
  const Affine data(plan);
  const Matrix rstd = plan.Result(kRstd, {data.dst.rows});
  const Matrix mean = plan.Source(kMean, rstd);
  const Matrix variance = plan.Source(kSpread, rstd);
  plan.Feeds(By::kRow, {data.dst, rstd}, {variance});
  plan.Feeds(By::kRow, {data.dst}, {mean});
  plan.compute = [=, epsilon = plan.call.scalars[0]](const Operands& memory) {
    Grid values = memory.Load(data.src);
    std::vector<float> factors = memory.LoadColumn(variance);
    Transform(factors, [&](float x) { return Reciprocal(x, epsilon); });
    data.Store(memory, values, memory.LoadColumn(mean), factors);
    memory.StoreColumn(rstd, factors);
  };
}

void RmsNorm(Plan& plan) {
  const uint64_t row = (plan.IsFloat(kSrc) ? 1 : 2) * FloatBlocks(plan.call.columns);
  plan.NeedScratchByRows(kBlock, row, plan.call.rows);
  plan.scratch.most += AlignUp(plan.call.rows, plan.PerBlock(kSrc)) * sizeof(float) - kBlock;
  plan.scratch.row += sizeof(float);
  plan.order = {.first = Set(kSrc, kScratch), .scalar_waits = true};
  if (!plan.RequireRows(kSrc, "hLength", "originalHLength")) {
    return;
  }
  const Affine data(plan);
  plan.Feeds(By::kRow, {data.dst}, {data.used});
  plan.compute = [=, epsilon = plan.call.scalars[0]](const Operands& memory) {
    Grid values = memory.Load(data.src);
    std::vector<float> factors(data.dst.rows);
    for (uint64_t at = 0; at < factors.size(); ++at) {
      const std::span<const float> used = values[at].first(data.used.columns);
      factors[at] = Reciprocal(SpreadOf(used, 0) / used.size(), epsilon);
    }
    data.Store(memory, values, std::vector<float>(factors.size()), factors);
  };
}

// The rows are the channels of all samples. extents: the channels of a sample, and of a group.
void GroupNorm(Plan& plan) {
  const KsanSeries& call = plan.call;
  const uint64_t channels = call.extents[0];
  const uint64_t size = call.extents[1];
  const uint64_t groups = CeilDiv(call.rows, size);
  NeedCopies(plan, groups, size * call.columns);
  plan.order = {.first = plan.IsFloat(kSrc) ? Set(kSrc, kMean) : Set(kScratch),
                .last = plan.IsFloat(kSrc) ? 0 : Set(kMean, kSpread, kScratch),
                .scalar_waits = true,
                .vector_waits = true,
                .output_waits = true};
  if (!plan.RequireRows(kSrc, "hwAlignSize", "hw") || !plan.RequireMultiple("c", channels, size)) {
    return;
  }
  const Matrix dst = plan.Result(kDst, {call.rows, call.columns});
  const Matrix mean = plan.Result(kMean, {groups});
  const Matrix variance = plan.Result(kSpread, {groups});
  const Matrix src = plan.Source(kSrc, dst);
  const Matrix gamma = plan.Source(kGamma, {channels});
  const Matrix beta = plan.Source(kBeta, {channels});
  const uint64_t used = call.used_columns;
  plan.Feeds(By::kElement, {dst}, {src});
  plan.Feeds(By::kRow, {dst}, {gamma, beta});
  plan.Feeds(By::kRow, {dst.InRows(groups), mean, variance}, {src});
  if (Reuses(plan)) {
    plan.Spoil(src);
  }
  plan.compute = [=, epsilon = call.scalars[0]](const Operands& memory) {
    Grid values = memory.Load(src);
    const Grid counted = memory.Load(src.First(used));
    const std::vector<float> scales = memory.LoadColumn(gamma);
    const std::vector<float> shifts = memory.LoadColumn(beta);
    std::vector<float> means(groups);
    std::vector<float> variances(groups);
    for (uint64_t group = 0; group < groups; ++group) {
      const std::span<const float> all = counted.all().subspan(group * size * used, size * used);
      // As in LayerNorm, the mean takes in the padding.
      means[group] =
          SumOf(values.all().subspan(group * size * src.columns, size * src.columns)) / all.size();
      variances[group] = SpreadOf(all, means[group]) / all.size();
      const float factor = Reciprocal(variances[group], epsilon);
      for (uint64_t row = group * size; row < (group + 1) * size; ++row) {
        Transform(values[row], [&](float x) {
          return (x - means[group]) * factor * scales[row % channels] + shifts[row % channels];
        });
      }
    }
    memory.Store(dst, values);
    memory.StoreColumn(mean, means);
    memory.StoreColumn(variance, variances);
  };
}

// The statistics are those of the columns, and gamma and beta have an element for each row.
void BatchNorm(Plan& plan) {
  const uint64_t rows = plan.call.rows;
  const uint64_t columns = plan.call.columns;
  const uint64_t least_columns =
      plan.Has(KSAN_SERIES_BASIC_BLOCK) ? kRepeat / sizeof(float) : plan.PerBlock(kSrc);
  plan.NeedScratch(2 * FloatBlocks(columns) + 3 * rows * FloatBlocks(least_columns),
                   2 * FloatBlocks(columns) + 3 * FloatBlocks(rows * columns));
  plan.order = {.first = Set(kSrc, kScratch), .scalar_waits = !plan.IsFloat(kSrc)};
  plan.RequireMultiple("S * H", columns, plan.PerBlock(kSrc));
  const Matrix dst = plan.Result(kDst, {rows, columns});
  const Matrix mean = plan.Result(kMean, {1, columns});
  const Matrix variance = plan.Result(kSpread, {1, columns});
  const Matrix src = plan.Source(kSrc, dst);
  const Matrix gamma = plan.Source(kGamma, {rows});
  const Matrix beta = plan.Source(kBeta, {rows});
  plan.Feeds(By::kColumn, {dst, mean, variance}, {src});
  plan.Feeds(By::kRow, {dst}, {gamma, beta});
  plan.compute = [=, epsilon = plan.call.scalars[0]](const Operands& memory) {
    Grid values = memory.Load(src);
    const std::vector<float> scales = memory.LoadColumn(gamma);
    const std::vector<float> shifts = memory.LoadColumn(beta);
    Grid means(1, columns);
    Grid variances(1, columns);
    std::vector<float> column(rows);
    for (uint64_t i = 0; i < columns; ++i) {
      for (uint64_t row = 0; row < rows; ++row) {
        column[row] = values[row][i];
      }
      means[0][i] = MeanOf(column);
      variances[0][i] = SpreadOf(column, means[0][i]) / rows;
      const float factor = Reciprocal(variances[0][i], epsilon);
      for (uint64_t row = 0; row < rows; ++row) {
        values[row][i] = (column[row] - means[0][i]) * factor * scales[row] + shifts[row];
      }
    }
    memory.Store(dst, values);
    memory.Store(mean, means);
    memory.Store(variance, variances);
  };
}

}  // namespace

std::vector<NamedRecipe> NormRecipes() {
  return {{"LayerNorm", LayerNorm}, {"LayerNormWithRstd", LayerNormWithRstd},
          {"Normalize", Normalize}, {"RmsNorm", RmsNorm},
          {"GroupNorm", GroupNorm}, {"BatchNorm", BatchNorm}};
}

}  // namespace ksan::runtime::advanced
