// What goes with LayerNorm: its gradients, and Welford's statistics for rows that come in pieces.
#include "runtime/advanced/plan.h"
#include "runtime/advanced/rows.h"

namespace ksan::runtime::advanced {
namespace {

// scalars: epsilon.
void LayerNormGrad(Plan& plan) {
  enum { kPdX, kForGamma, kDy, kX, kVariance, kMean, kGamma };
  const uint64_t rows = plan.call.rows;
  const uint64_t columns = plan.call.columns;
  const bool reuses = plan.IsFloat(kX) && plan.Has(KSAN_SERIES_REUSES_SOURCE);
  const uint64_t copies = !plan.IsFloat(kX) ? 9 : reuses ? 4 : 6;
  const uint64_t row_bytes = copies * columns * plan.BitsOf(kX) / 8;
  plan.NeedScratch(std::min(rows, columns) * row_bytes, std::max(rows, columns) * row_bytes);
  plan.scratch.row = copies * columns * sizeof(float);
  plan.scratch.used = rows * plan.scratch.row;
  plan.order = {.first = Set(kDy, kGamma, kScratch), .scalar_waits = rows % 8 != 0};
  if (!plan.RequireRows(kX, "hLength", "originalHLength")) {
    return;
  }
  const Matrix pd_x = plan.Result(kPdX, {rows, columns});
  const Matrix for_gamma = plan.Result(kForGamma, pd_x);
  const Matrix dy = plan.Source(kDy, pd_x);
  const Matrix x = plan.Source(kX, pd_x);
  const Matrix variance = plan.Source(kVariance, {rows});
  const Matrix mean = plan.Source(kMean, {rows});
  const Matrix gamma = plan.Source(kGamma, {1, columns});
  const uint64_t used = plan.call.used_columns;
  plan.Feeds(By::kElement, {pd_x}, {dy, x, gamma});
  plan.Feeds(By::kElement, {for_gamma}, {x});
  plan.Feeds(By::kRow, {pd_x}, {dy.First(used), x.First(used), gamma.First(used)});
  plan.Feeds(By::kRow, {pd_x, for_gamma}, {variance, mean});
  if (reuses) {
    plan.Spoil(x);
  }
  plan.compute = [=, epsilon = plan.call.scalars[0]](const Operands& memory) {
    Grid gradients = memory.Load(dy);
    Grid normal = memory.Load(x);
    const Grid scales = memory.Load(gamma);
    const std::vector<float> variances = memory.LoadColumn(variance);
    const std::vector<float> means = memory.LoadColumn(mean);
    for (uint64_t row = 0; row < rows; ++row) {
      const float factor = 1 / std::sqrt(variances[row] + epsilon);
      const std::span<float> g = gradients[row];
      const std::span<float> n = normal[row];
      std::ranges::transform(g, scales[0], g.begin(), std::multiplies());
      Transform(n, [&](float value) { return (value - means[row]) * factor; });
      const float slope = DotOf(g.first(used), n) / used;
      const float shift = MeanOf(g.first(used)) - slope * MeanOf(n.first(used));
      for (uint64_t i = 0; i < columns; ++i) {
        g[i] = (g[i] - slope * n[i] - shift) * factor;
      }
    }
    memory.Store(pd_x, gradients);
    memory.Store(for_gamma, normal);
  };
}

void LayerNormGradBeta(Plan& plan) {
  enum { kPdGamma, kPdBeta, kForGamma, kDy };
  const uint64_t row = (plan.IsFloat(kDy) ? 2 : 4) * sizeof(float) * plan.call.columns;
  plan.NeedScratchByRows(0, row, plan.call.rows);
  plan.order = {Set(kDy, kScratch)};
  if (!plan.RequireRows(kDy, "hLength", "originalHLength")) {
    return;
  }
  const Matrix pd_gamma = plan.Result(kPdGamma, {1, plan.call.columns});
  const Matrix pd_beta = plan.Result(kPdBeta, pd_gamma);
  const Matrix for_gamma = plan.Source(kForGamma, {plan.call.rows, plan.call.columns});
  const Matrix dy = plan.Source(kDy, for_gamma);
  plan.Feeds(By::kElement, {pd_gamma, pd_beta}, {dy});
  plan.Feeds(By::kElement, {pd_gamma}, {for_gamma});
  if (plan.IsFloat(kDy) && plan.Has(KSAN_SERIES_REUSES_SOURCE)) {
    plan.Spoil(for_gamma);
  }
  plan.compute = [=](const Operands& memory) {
    const Grid normal = memory.Load(for_gamma);
    const Grid gradients = memory.Load(dy);
    Grid scales(1, dy.columns);
    Grid shifts(1, dy.columns);
    for (uint64_t at = 0; at < dy.rows; ++at) {
      for (uint64_t i = 0; i < dy.columns; ++i) {
        scales[0][i] += gradients[at][i] * normal[at][i];
        shifts[0][i] += gradients[at][i];
      }
    }
    memory.Store(pd_gamma, scales);
    memory.Store(pd_beta, shifts);
  };
}

enum { kMean, kVariance, kOldMean, kOldVariance, kLast };

// The last tensor is inputX. scalars: nRec.
void WelfordUpdate(Plan& plan) {
  const KsanSeries& call = plan.call;
  const bool reuses = plan.IsFloat(kLast) && plan.Has(KSAN_SERIES_REUSES_SOURCE);
  const uint64_t least = (!plan.IsFloat(kLast) ? 3 : reuses ? 1 : 2) * kRepeat;
  plan.NeedScratch(least,
                   least * CeilDiv(uint64_t{call.rows} * call.columns, kRepeat / sizeof(float)));
  plan.RequireRange("rnLength", call.rows, 1, 1);
  if (!plan.RequireRows(kLast, "abLength", "abComputeLength")) {
    return;
  }
  const bool keeps_rest = plan.Has(KSAN_SERIES_KEEPS_REST) && call.used_columns < call.columns;
  plan.order.first = keeps_rest ? Set(kMean, kVariance, kOldMean, kOldVariance) : 0;
  const Extent written{1, keeps_rest ? call.columns : call.used_columns};
  const Matrix mean = plan.Result(kMean, written);
  const Matrix variance = plan.Result(kVariance, written);
  const Matrix old_mean = plan.Source(kOldMean, written);
  const Matrix old_variance = plan.Source(kOldVariance, written);
  const Matrix x = plan.Source(kLast, {1, call.used_columns});
  plan.Feeds(By::kElement, {mean}, {old_mean, x});
  plan.Feeds(By::kElement, {variance}, {old_variance, old_mean.First(x.columns), x});
  if (reuses) {
    plan.Spoil(x);
  }
  plan.compute = [=, weight = call.scalars[0]](const Operands& memory) {
    Grid means = memory.Load(old_mean);
    Grid spreads = memory.Load(old_variance);
    const Grid values = memory.Load(x);
    for (uint64_t i = 0; i < x.columns; ++i) {
      const float distance = values[0][i] - means[0][i];
      means[0][i] += distance * weight;
      spreads[0][i] += distance * (values[0][i] - means[0][i]);
    }
    memory.Store(mean, means);
    memory.Store(variance, spreads);
  };
}

// The last tensor is counts. extents: headCount, headCountLength, tailCount and tailCountLength.
// scalars: abRec and rRec.
void WelfordFinalize(Plan& plan) {
  const KsanSeries& call = plan.call;
  const uint64_t columns = call.columns;
  plan.NeedScratch(4 * kRepeat, 2 * kRepeat + 2 * std::max(columns * sizeof(float), kRepeat));
  plan.order = {Set(plan.IsGiven(kLast) ? kLast : kOldMean, kScratch)};
  plan.RequireMultiple("abLength", columns, plan.PerBlock(kOldMean));
  if (!plan.IsGiven(kLast)) {
    plan.Require(uint64_t{call.extents[1]} + call.extents[3] == columns,
                 "headCountLength and tailCountLength do not add up to abLength");
    plan.Require(call.extents[2] != 0 || call.extents[3] == 0,
                 "tailCount is 0, and tailCountLength is not");
  }
  const Matrix mean = plan.Result(kMean, {});
  const Matrix variance = plan.Result(kVariance, {});
  const Matrix means = plan.Source(kOldMean, {1, columns});
  const Matrix spreads = plan.Source(kOldVariance, means);
  const std::optional<Matrix> counts = plan.SourceIfGiven(kLast, means);
  plan.Feeds(By::kRow, {mean, variance}, {means, counts});
  plan.Feeds(By::kRow, {variance}, {spreads});
  plan.compute = [=](const Operands& memory) {
    const bool has_tail = call.extents[2] != 0 && call.extents[3] != 0;
    Grid weights = counts ? memory.Load(*counts) : Grid(1, columns);
    for (uint64_t i = 0; i < columns && !counts; ++i) {
      weights[0][i] = !has_tail ? call.rows : call.extents[i < call.extents[1] ? 0 : 2];
    }
    Grid values = memory.Load(means);
    const float centre = counts || has_tail ? DotOf(values[0], weights[0]) * call.scalars[1]
                                            : SumOf(values[0]) * call.scalars[0];
    Transform(values[0], [&](float value) { return (value - centre) * (value - centre); });
    const float spread =
        (SumOf(memory.Load(spreads)[0]) + DotOf(values[0], weights[0])) * call.scalars[1];
    memory.StoreColumn(mean, {&centre, 1});
    memory.StoreColumn(variance, {&spread, 1});
  };
}

}  // namespace

std::vector<NamedRecipe> StatisticsRecipes() {
  return {{"LayerNormGrad", LayerNormGrad},
          {"LayerNormGradBeta", LayerNormGradBeta},
          {"WelfordUpdate", WelfordUpdate},
          {"WelfordFinalize", WelfordFinalize}};
}

}  // namespace ksan::runtime::advanced
