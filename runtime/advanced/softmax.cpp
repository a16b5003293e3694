// The SoftMax family. Statistics come from a row's used columns; results are made for its padding
// too.
#include <array>

#include "runtime/advanced/plan.h"
#include "runtime/advanced/rows.h"

namespace ksan::runtime::advanced {
namespace {

constexpr uint64_t kFloats = kRepeat / sizeof(float);  // In a repeat.
constexpr uint64_t kBasicRows = 8;
constexpr int kDst = 0;

// Scratch is counted in floats for each row.
void NeedFloats(Plan& plan, uint64_t floats, uint64_t least_rows = 1) {
  const KsanSeries& call = plan.call;
  plan.NeedScratchByRows(0, floats * sizeof(float), call.rows, least_rows);
  // The host's sizes are generous. What a planned row is sure to take is a repeat for its
  // reductions, and its copy as float.
  const uint64_t row = kRepeat + (plan.IsFloat(kDst) ? 0 : call.columns * sizeof(float));
  plan.scratch.enough = std::max(std::min(plan.scratch.enough, plan.scratch.least),
                                 std::min(call.planned_rows, call.rows) * row);
}

void NeedRow(Plan& plan) { NeedFloats(plan, plan.PerBlock(kDst) + plan.call.columns + kFloats); }

bool RequireShape(Plan& plan) {
  if (plan.Has(KSAN_SERIES_FRACTAL)) {
    plan.RequireMultiple("srcK", plan.call.columns, kFractal);
  }
  return plan.RequireRows(kDst, "srcK", "oriSrcK");
}

Extent DataOf(const Plan& plan) {
  return {plan.call.rows, plan.call.columns, plan.call.columns, plan.Has(KSAN_SERIES_FRACTAL)};
}

Extent StatisticOf(const Plan& plan, int tensor) {
  return {plan.call.rows, plan.Has(KSAN_SERIES_NARROW) ? 1 : plan.PerBlock(tensor)};
}

std::optional<Matrix> ResultIf(Plan& plan, bool is_made, int tensor) {
  return is_made && plan.IsGiven(tensor)
             ? std::optional(plan.Result(tensor, StatisticOf(plan, tensor)))
             : std::nullopt;
}

std::optional<Matrix> SourceIf(Plan& plan, bool is_read, int tensor) {
  return is_read ? plan.SourceIfGiven(tensor, StatisticOf(plan, tensor)) : std::nullopt;
}

// Rows beyond a multiple of 8 are spread by the scalar unit.
Order WithTail(const Plan& plan, Order order) {
  order.scalar_waits = order.vector_waits = plan.call.rows % kBasicRows != 0;
  return order;
}

// The tensors of all forward calls have these places, whether or not a call has them.
enum { kSum = 1, kMax, kSrc, kExpMax, kOldSum, kOldMax, kOwn, kOldMean };

// One row's statistics. `own` is its maximum for SoftmaxFlashV2 and its mean for SoftmaxFlashV3.
struct Statistics {
  float sum = 0;
  float max = -INFINITY;
  float exp_max = 0;
  float own = 0;
};

// `step` turns a row into its result, and the earlier statistics into the present ones.
using Step = std::function<void(std::span<float> row, size_t used, Statistics& statistics)>;

void Forward(Plan& plan, bool has_own, Step step) {
  if (!RequireShape(plan)) {
    return;
  }
  const bool is_update = plan.Has(KSAN_SERIES_UPDATE);
  const Matrix dst = plan.Result(kDst, DataOf(plan));
  const Matrix src = plan.Source(kSrc, DataOf(plan));
  const std::array results = {ResultIf(plan, true, kSum), ResultIf(plan, true, kMax),
                              ResultIf(plan, is_update, kExpMax), ResultIf(plan, has_own, kOwn)};
  const std::array sources = {SourceIf(plan, is_update, kOldSum),
                              SourceIf(plan, is_update, kOldMax), std::optional<Matrix>(),
                              SourceIf(plan, is_update, kOldMean)};
  const Matrix used = src.First(plan.call.used_columns);
  plan.Feeds(By::kElement, {dst}, {src});
  plan.Feeds(By::kRow, {dst}, {used, sources[1], sources[3]});
  for (const std::optional<Matrix>& result : results) {
    if (result) {
      plan.Feeds(By::kRow, {*result}, {used, sources[1], sources[3]});
    }
  }
  if (results[0]) {
    plan.Feeds(By::kRow, {*results[0]}, {sources[0]});
  }
  plan.compute = [=, step = std::move(step)](const Operands& memory) {
    Grid values = memory.Load(src);
    constexpr std::array kMembers = {&Statistics::sum, &Statistics::max, &Statistics::exp_max,
                                     &Statistics::own};
    std::array<std::vector<float>, kMembers.size()> columns;
    for (size_t i = 0; i < columns.size(); ++i) {
      columns[i] = sources[i] ? memory.LoadColumn(*sources[i])
                              : std::vector(src.rows, Statistics{}.*kMembers[i]);
    }
    for (uint64_t row = 0; row < src.rows; ++row) {
      Statistics statistics{columns[0][row], columns[1][row], 0, columns[3][row]};
      step(values[row], used.columns, statistics);
      for (size_t i = 0; i < columns.size(); ++i) {
        columns[i][row] = statistics.*kMembers[i];
      }
    }
    memory.Store(dst, values);
    for (size_t i = 0; i < columns.size(); ++i) {
      if (results[i]) {
        memory.StoreColumn(*results[i], columns[i]);
      }
    }
  };
}

// Exponentials below the running maximum, and the running sum rescaled to it.
void Accumulate(std::span<float> row, size_t used, Statistics& statistics) {
  statistics.own = MaxOf(row.first(used));
  const float max = Larger(statistics.max, statistics.own);
  Transform(row, [=](float x) { return std::exp(x - max); });
  statistics.exp_max = std::exp(statistics.max - max);
  statistics.sum = statistics.exp_max * statistics.sum + SumOf(row.first(used));
  statistics.max = max;
}

void Normalise(std::span<float> row, size_t used, Statistics& statistics) {
  const float earlier = statistics.sum;
  Accumulate(row, used, statistics);
  Transform(row, [&](float x) { return x / statistics.sum; });
  statistics.exp_max *= earlier / statistics.sum;
}

void SoftMax(Plan& plan) {
  NeedRow(plan);
  if (!plan.IsFloat(kDst)) {
    plan.order.last = Set(kDst, kScratch);
  } else if (!plan.Has(KSAN_SERIES_BASIC_BLOCK)) {
    plan.order.last = Set(kDst);
  }
  Forward(plan, false, Normalise);
}

// The logarithm is to base 10, as documented.
void LogSoftMax(Plan& plan) {
  NeedRow(plan);
  plan.order.last = plan.IsFloat(kDst) ? 0 : Set(kDst, kScratch);
  Forward(plan, false, [](std::span<float> row, size_t used, Statistics& statistics) {
    Normalise(row, used, statistics);
    Transform(row, [](float x) { return std::log10(x); });
  });
}

void Flash(Plan& plan) {
  if (!plan.Has(KSAN_SERIES_UPDATE)) {
    SoftMax(plan);
    return;
  }
  NeedFloats(plan, 4 * plan.PerBlock(kDst) + 2 * uint64_t{plan.call.columns});
  plan.order = WithTail(plan, {plan.IsFloat(kDst) ? 0 : Set(kSrc, kScratch)});
  Forward(plan, false, Normalise);
}

void FlashV2(Plan& plan) {
  constexpr uint64_t kWideColumns = 1024;
  const uint64_t columns = plan.call.columns;
  const uint64_t rows = plan.call.rows;
  const bool is_basic =
      plan.Has(KSAN_SERIES_BASIC_BLOCK) && columns % kFloats == 0 && rows % kBasicRows == 0;
  uint64_t floats = plan.PerBlock(kSum) + (is_basic && columns == kWideColumns ? 2 : 1) * kFloats;
  if (!plan.IsFloat(kDst)) {
    floats += columns + (is_basic ? 0 : plan.PerBlock(kSum));
  }
  const uint64_t least_rows = plan.Has(KSAN_SERIES_NARROW) ? std::min(plan.PerBlock(kDst), rows)
                              : is_basic                   ? kBasicRows
                                                           : 1;
  NeedFloats(plan, floats, least_rows);
  plan.order.last = plan.Has(KSAN_SERIES_NARROW) ? 0 : Set(kSum, kScratch);
  Forward(plan, plan.Has(KSAN_SERIES_UPDATE), Accumulate);
}

// extents: loopCnt and splitMeanCnt. scalars: alpha.
void FlashV3(Plan& plan) {
  constexpr size_t kParts = 8;
  constexpr size_t kLeastColumns = kParts * kFloats;
  const KsanSeries& call = plan.call;
  NeedFloats(plan, 5 * plan.PerBlock(kSum) + 2 * uint64_t{call.columns} + kFloats);
  plan.RequireMultiple("srcM", call.rows, kBasicRows);
  plan.RequireRange("splitMeanCnt", call.extents[1], kParts, kParts);
  const bool is_update = plan.Has(KSAN_SERIES_UPDATE);
  if (!plan.RequireRange("srcK", call.columns, kLeastColumns, UINT32_MAX) ||
      !plan.RequireMultiple("srcK", call.columns, kFloats) ||
      !plan.RequireRange("oriSrcK", call.used_columns, call.columns, call.columns) ||
      (is_update && !plan.RequireRange("loopCnt", call.extents[0], 1, UINT32_MAX))) {
    return;
  }
  const float scale = call.scalars[0] / (1 - call.scalars[0]);
  const float loops = is_update ? call.extents[0] : 1;
  Forward(plan, true, [=](std::span<float> row, size_t used, Statistics& statistics) {
    // The documented parts: of 64 columns at first, and then of 8 from each 64.
    std::array<float, kParts> means{};
    const size_t width = used / kParts;
    for (size_t i = 0; i < used; ++i) {
      means[i < kLeastColumns ? i / kFloats : i % kFloats / kParts] += row[i];
    }
    Transform(means, [&](float sum) { return sum / width; });
    const float row_mean = MeanOf(means);
    const float mean = (row_mean + statistics.own * (loops - 1)) / loops;
    for (size_t i = 0; i < used; ++i) {
      row[i] += (means[i / width] - mean) * scale;
    }
    statistics.max += (statistics.own - mean) * scale;
    Accumulate(row, used, statistics);
    statistics.own = mean;
  });
}

// Its sum and max are sources.
void Simple(Plan& plan) {
  NeedRow(plan);
  if (plan.IsFloat(kDst)) {
    plan.LeaveScratchAlone();
    plan.order = {Set(kDst, kMax, kSrc), Set(kDst, kSum)};
  }
  if (!RequireShape(plan)) {
    return;
  }
  const Matrix dst = plan.Result(kDst, DataOf(plan));
  const Matrix sum = plan.Source(kSum, StatisticOf(plan, kSum));
  const Matrix max = plan.Source(kMax, StatisticOf(plan, kMax));
  const Matrix src = plan.Source(kSrc, DataOf(plan));
  plan.Feeds(By::kElement, {dst}, {src});
  plan.Feeds(By::kRow, {dst}, {sum, max});
  plan.compute = [=](const Operands& memory) {
    Grid values = memory.Load(src);
    const std::vector<float> sums = memory.LoadColumn(sum);
    const std::vector<float> maxima = memory.LoadColumn(max);
    for (uint64_t row = 0; row < src.rows; ++row) {
      Transform(values[row], [&](float x) { return std::exp(x - maxima[row]) / sums[row]; });
    }
    memory.Store(dst, values);
  };
}

void Grad(Plan& plan) {
  enum { kGrad = 1, kOutput };
  const bool is_front = plan.Has(KSAN_SERIES_FRONT);
  const bool is_float = plan.IsFloat(kDst);
  NeedFloats(plan, (is_float && is_front ? 1 : 2) * plan.PerBlock(kDst) +
                       (is_float ? 1 : 3) * uint64_t{plan.call.columns} + kFloats);
  plan.order = WithTail(
      plan, {Set(kGrad, kOutput, kScratch), is_float && is_front ? 0 : Set(kDst, kScratch)});
  if (!RequireShape(plan)) {
    return;
  }
  const Matrix dst = plan.Result(kDst, is_front ? StatisticOf(plan, kDst) : DataOf(plan));
  const Matrix grad = plan.Source(kGrad, DataOf(plan));
  const Matrix src = plan.Source(kOutput, DataOf(plan));
  const uint64_t used = plan.call.used_columns;
  plan.Feeds(By::kRow, {dst}, {grad.First(used), src.First(used)});
  if (!is_front) {
    plan.Feeds(By::kElement, {dst}, {grad, src});
  }
  plan.compute = [=](const Operands& memory) {
    Grid values = memory.Load(grad);
    const Grid outputs = memory.Load(src);
    std::vector<float> sums(src.rows);
    for (uint64_t row = 0; row < src.rows; ++row) {
      sums[row] = DotOf(values[row].first(used), outputs[row]);
      for (uint64_t i = 0; i < src.columns; ++i) {
        values[row][i] = (values[row][i] - sums[row]) * outputs[row][i];
      }
    }
    is_front ? memory.StoreColumn(dst, sums) : memory.Store(dst, values);
  };
}

}  // namespace

std::vector<NamedRecipe> SoftMaxRecipes() {
  return {{"SoftMax", SoftMax},    {"LogSoftMax", LogSoftMax},  {"SimpleSoftMax", Simple},
          {"SoftmaxFlash", Flash}, {"SoftmaxFlashV2", FlashV2}, {"SoftmaxFlashV3", FlashV3},
          {"SoftmaxGrad", Grad}};
}

}  // namespace ksan::runtime::advanced
