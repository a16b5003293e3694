#include "runtime/advanced/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "runtime/numeric/types.h"

namespace ksan::runtime::advanced {

uint64_t Plan::BitsOf(int tensor) const { return SizeInBits(TypeOf(tensor)); }

bool Plan::Require(bool holds, std::string_view message) {
  if (!holds) {
    faults.emplace_back(message);
  }
  return holds;
}

bool Plan::RequireRange(std::string_view parameter, int64_t value, int64_t min, int64_t max) {
  return (value >= min && value <= max) ||
         Require(false, fmt::format("{} is {}, outside {} to {}", parameter, value, min, max));
}

bool Plan::RequireMultiple(std::string_view parameter, uint64_t value, uint64_t unit) {
  return (unit != 0 && value % unit == 0) ||
         Require(false,
                 fmt::format("{} is {}, which is no multiple of {}", parameter, value, unit));
}

bool Plan::RequireRows(int tensor, std::string_view columns, std::string_view used_columns) {
  RequireMultiple(columns, call.columns, PerBlock(tensor));
  return RequireRange(used_columns, call.used_columns, 1, call.columns);
}

Matrix Plan::Source(int tensor, Extent extent, uint64_t bits) {
  const Matrix matrix{extent, operands.size(), call.tensors[tensor].view.address, TypeOf(tensor),
                      bits != 0 ? bits : BitsOf(tensor)};
  operands.push_back({matrix, tensor, false});
  return matrix;
}

Matrix Plan::Result(int tensor, Extent extent) {
  const Matrix matrix = Source(tensor, extent);
  operands.back().is_result = true;
  return matrix;
}

std::optional<Matrix> Plan::SourceIfGiven(int tensor, Extent extent) {
  return IsGiven(tensor) ? std::optional(Source(tensor, extent)) : std::nullopt;
}

void Plan::Feeds(By by, std::initializer_list<Matrix> results,
                 std::initializer_list<std::optional<Matrix>> sources) {
  for (const Matrix& result : results) {
    for (const std::optional<Matrix>& source : sources) {
      if (source) {
        feeds.push_back({result, *source, by});
      }
    }
  }
}

void Plan::NeedScratch(uint64_t least, uint64_t most) {
  scratch = {{least, std::max(least, most), 0, 0}, std::min(least, most), most};
}

void Plan::NeedScratchByRows(uint64_t fixed, uint64_t row, uint64_t rows, uint64_t least_rows) {
  NeedScratch(fixed + least_rows * row, fixed + rows * row);
  scratch.fixed = fixed;
  scratch.row = row;
  if (call.planned_rows != 0) {
    const uint64_t planned = std::min<uint64_t>(call.planned_rows, rows) * row;
    scratch.enough = std::max(scratch.enough, planned);
    scratch.used = fixed + planned;
  }
}

const Recipe& FindRecipe(std::string_view name) {
  static const Recipe kNone;
  static const auto kRecipes = [] {
    std::unordered_map<std::string_view, Recipe> recipes;
    for (const auto family :
         {FunctionRecipes, SoftMaxRecipes, NormRecipes, StatisticsRecipes, ReductionRecipes,
          QuantizationRecipes, SelectionRecipes, LayoutRecipes}) {
      for (NamedRecipe& entry : family()) {
        recipes.emplace(entry.name, std::move(entry.recipe));
      }
    }
    return recipes;
  }();
  const auto found = kRecipes.find(name);
  return found != kRecipes.end() ? found->second : kNone;
}

KSAN_API KsanScratchSize ksan_series_scratch(const KsanSeries* call) {
  Plan plan(*call);
  if (const Recipe& recipe = FindRecipe(call->name)) {
    recipe(plan);
  }
  return plan.scratch;
}

}  // namespace ksan::runtime::advanced
