// The calls that choose among elements.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "runtime/advanced/plan.h"

namespace ksan::runtime::advanced {
namespace {

enum { kDst, kSrc, kMask };

// The series packs a mask that has padded rows where it lies.
void SpoilIfPacked(Plan& plan, const Matrix& mask) {
  if (mask.rows > 1 && mask.stride != mask.columns) {
    plan.Spoil(mask);
  }
}

// extents: maskLastAxis and dropOutMode. scalars: keepProb.
void DropOut(Plan& plan) {
  enum Mode { kInferred, kPaddedBytes, kBytes, kBits, kPaddedBits };
  const KsanSeries& call = plan.call;
  const uint64_t columns = call.columns;
  const uint64_t width = call.extents[0];
  const uint32_t mode = call.extents[1];
  const bool has_bits = mode == kInferred ? width < columns : mode >= kBits;
  plan.NeedScratch(2 * kRepeat, std::max(2 * sizeof(float) * call.rows * columns, 2 * kRepeat));
  plan.scratch.used = has_bits ? kRepeat : call.rows * columns * (plan.IsFloat(kSrc) ? 6 : 2);
  plan.scratch.enough = std::min(plan.scratch.enough, plan.scratch.used);
  plan.order = {has_bits ? Set(kScratch) : Set(kMask, kScratch)};
  plan.Require(call.scalars[0] > 0 && call.scalars[0] <= 1, "keepProb is not between 0 and 1");
  const uint64_t stride = mode == kBytes || mode == kBits ? columns : width * (has_bits ? 8 : 1);
  if (!plan.Require(stride >= columns, "maskLastAxis is too short for srcLastAxis")) {
    return;
  }
  // Rows without padding need not end on a byte.
  const Extent data =
      stride == columns ? Extent{1, call.rows * columns} : Extent{call.rows, columns};
  const Matrix dst = plan.Result(kDst, data);
  const Matrix src = plan.Source(kSrc, data);
  const Matrix mask = plan.Source(kMask, {data.rows, data.columns, std::max(stride, data.columns)},
                                  has_bits ? 1 : 8);
  plan.Feeds(By::kElement, {dst}, {src, mask});
  SpoilIfPacked(plan, mask);
  plan.compute = [=, factor = Rounded(src.type, 1 / call.scalars[0])](const Operands& memory) {
    Grid values = memory.Load(src);
    for (uint64_t row = 0; row < src.rows; ++row) {
      for (uint64_t i = 0; i < src.columns; ++i) {
        const uint64_t keep = memory.Bits(mask, row, i);
        values[row][i] = has_bits && keep == 0 ? 0 : values[row][i] * keep * factor;
      }
    }
    memory.Store(dst, values);
  };
}

// The source that may be reused is the mask. extents: maskLastAxis.
void Select(Plan& plan) {
  constexpr uint64_t kLeastElements = 4096;
  const KsanSeries& call = plan.call;
  const uint64_t count = uint64_t{call.rows} * call.columns;
  const uint64_t width = call.extents[0];
  const bool copies_mask = width != call.columns && !plan.Has(KSAN_SERIES_REUSES_SOURCE);
  const auto size = [&](uint64_t elements) {
    return std::max(4 * kRepeat, 2 * AlignUp(elements, kBlock) + 2 * kRepeat) +
           (copies_mask ? AlignUp(count * plan.BitsOf(kMask) / 8, kBlock) : 0);
  };
  plan.NeedScratch(size(std::min(count, kLeastElements)), size(count));
  plan.RequireMultiple("srcLastAxis", call.columns, plan.PerBlock(kSrc));
  if (width != call.columns) {
    plan.RequireMultiple("maskLastAxis", width, std::max(plan.PerBlock(kMask), kFractal));
  }
  if (!plan.RequireRange("maskLastAxis", width, call.columns, UINT32_MAX)) {
    return;
  }
  const Matrix dst = plan.Result(kDst, {call.rows, call.columns});
  const Matrix src = plan.Source(kSrc, dst);
  const Matrix mask = plan.Source(kMask, {call.rows, call.columns, width});
  plan.Feeds(By::kElement, {dst}, {mask});
  if (!copies_mask) {
    SpoilIfPacked(plan, mask);
  }
  const auto for_each = [=, is_swapped = plan.Has(KSAN_SERIES_SWAPPED)](
                            const Operands& memory, bool takes_tensor, auto visit) {
    for (uint64_t row = 0; row < dst.rows; ++row) {
      for (uint64_t i = 0; i < dst.columns; ++i) {
        if (((memory.Bits(mask, row, i) != 0) == is_swapped) == takes_tensor) {
          visit(dst.IndexOf(row, i));
        }
      }
    }
  };
  plan.compute = [=, scalar = call.element](const Operands& memory) {
    for_each(memory, false, [&](uint64_t at) { memory.SetBits(dst, 0, at, scalar); });
  };
  plan.moves = {dst, src, [=](const Operands& memory, const MoveSink& move) {
                  for_each(memory, true, [&](uint64_t at) { move(at, at, 1); });
                }};
}

enum { kValues, kIndices, kScores, kLabels, kFinished };

void PrepareTopK(Plan& plan) {
  const KsanSeries& call = plan.call;
  const bool is_smallest = plan.Has(KSAN_SERIES_SMALLEST);
  const uint64_t labels = plan.IsGiven(kLabels) ? 0 : 4;
  const uint64_t size =
      plan.Has(KSAN_SERIES_SMALL_ROWS)
          ? uint64_t{call.rows} * call.columns * (8 + labels + (is_smallest ? 4 : 0)) + 2 * kBlock
          : call.columns * (16 + labels);
  plan.NeedScratch(size, size);
  plan.order = {.first = labels != 0 ? 0 : Set(kScores, kScratch),
                .last = is_smallest ? Set(kValues) : 0,
                .scalar_waits = plan.Has(KSAN_SERIES_SMALL_ROWS) || plan.IsGiven(kFinished),
                .vector_waits = plan.Has(KSAN_SERIES_SMALL_ROWS) || labels != 0};
}

// extents: k. A row's padding competes too. Equal scores keep their order, and a NaN comes first.
void TopK(Plan& plan) {
  constexpr uint64_t kSorted = 32;
  constexpr uint64_t kMostColumns = 4096;
  const KsanSeries& call = plan.call;
  const bool is_small = plan.Has(KSAN_SERIES_SMALL_ROWS);
  const uint64_t k = call.extents[0];
  const uint64_t n = call.used_columns;
  PrepareTopK(plan);
  plan.Require(!is_small || !plan.IsGiven(kFinished), "isHasfinish has no effect in TOPK_NSMALL");
  plan.RequireMultiple("inner", call.columns, kSorted);
  plan.RequireRange("inner", call.columns, kSorted, is_small ? kSorted : kMostColumns);
  if (!plan.RequireRange("n", n, 1, call.columns) || !plan.RequireRange("k", k, 1, n)) {
    return;
  }
  const auto result = [&](int tensor) {
    return plan.Result(tensor, {call.rows, k, is_small ? k : AlignUp(k, plan.PerBlock(tensor))});
  };
  const Matrix values = result(kValues);
  const Matrix indices = result(kIndices);
  const Matrix scores = plan.Source(kScores, {call.rows, call.columns});
  const auto labels = plan.SourceIfGiven(kLabels, {is_small ? call.rows : 1, call.columns});
  const auto finished = plan.SourceIfGiven(kFinished, {call.rows});
  if (finished) {
    plan.AlignToElement(*finished);
  }
  plan.Feeds(By::kRow, {values, indices}, {scores});
  plan.Feeds(By::kRow, {indices}, {labels, finished});
  plan.compute = [=, sign = plan.Has(KSAN_SERIES_SMALLEST) ? -1.0F : 1.0F](const Operands& memory) {
    const Grid all = memory.Load(scores);
    std::vector<uint32_t> order(scores.columns);
    for (uint64_t row = 0; row < scores.rows; ++row) {
      const std::span<const float> x = all[row];
      std::iota(order.begin(), order.end(), 0);
      std::ranges::partial_sort(order, order.begin() + k, {}, [&](uint32_t at) {
        return std::tuple(!std::isnan(x[at]), std::isnan(x[at]) ? 0 : -sign * x[at], at);
      });
      const bool is_finished = finished && memory.Bits(*finished, row, 0) != 0;
      std::vector<std::pair<uint64_t, uint64_t>> best(k);
      for (uint64_t i = 0; i < k; ++i) {
        const uint64_t label =
            labels ? memory.Bits(*labels, row % labels->rows, order[i]) : order[i];
        best[i] = {memory.Bits(scores, row, order[i]), is_finished ? n : label};
      }
      for (uint64_t i = 0; i < k; ++i) {
        memory.SetBits(values, row, i, best[i].first);
        memory.SetBits(indices, row, i, best[i].second);
      }
    }
  };
}

}  // namespace

std::vector<NamedRecipe> SelectionRecipes() {
  return {{"DropOut", DropOut}, {"Select", Select}, {"TopK", TopK}};
}

}  // namespace ksan::runtime::advanced
