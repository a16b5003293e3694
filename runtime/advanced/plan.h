// All that one call of the advanced API does, as its recipe works it out from the arguments.
//
// The device's series of instructions is not reproduced. The call is one step that computes, with
// the barriers and flags around it that the series has; see Order. A recipe touches no core, so the
// host's tiling calls get their scratch sizes from the same place as the checks do.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/abi/advanced.h"
#include "runtime/advanced/matrix.h"

namespace ksan::shadow {
class Flow;
}

namespace ksan::runtime::advanced {

// Tensors are numbered as in KsanSeries, and the scratch comes last.
inline constexpr int kScratch = KSAN_SERIES_TENSORS;

template <typename... Tensors>
constexpr uint32_t Set(Tensors... tensors) {
  return (0U | ... | (1U << tensors));
}

// What a caller can tell of the series. Its barriers order the vector work before it with that
// after it, but not with the accesses of its own first and last instructions.
struct Order {
  uint32_t first = 0;  // The tensors that are touched before the first barrier.
  uint32_t last = 0;   // And after the last one.
  bool has_barriers = true;
  bool scalar_waits = false;  // The scalar unit waits for the vector unit on the way,
  bool vector_waits = false;  // the vector unit for the scalar unit,
  bool output_waits = false;  // and MTE3 for the scalar unit.
  bool waits_last = false;    // These waits come after the results are written.
  bool resets_mask = true;

  constexpr Order KeepingMask() const {
    Order order = *this;
    order.resets_mask = false;
    return order;
  }
};

inline constexpr Order kOneInstruction{.has_barriers = false};

struct Scratch : KsanScratchSize {
  uint64_t enough = 0;  // Less is an error.
  uint64_t used = 0;    // As much of this as there is loses its contents.
};

struct Operand {
  Matrix matrix;
  int tensor;
  bool is_result;
  bool is_spoiled = false;
  uint32_t alignment = kBlock;
};

// Which elements of a source row feed an element of a result row. Rows pair up in order: a source
// with fewer rows is repeated, and one with more gives each result row its share.
enum class By { kElement, kRow, kColumn };

struct Feed {
  Matrix to;
  Matrix from;
  By by;
};

// Takes an index in the result, one in the source, and a number of elements.
using MoveSink = std::function<void(uint64_t, uint64_t, uint64_t)>;

struct Moves {
  Matrix to;
  Matrix from;
  std::function<void(const Operands&, const MoveSink&)> list;
};

class Plan {
 public:
  explicit Plan(const KsanSeries& series) : call(series) {}

  bool Has(KsanSeriesFlag flag) const { return (call.flags & flag) != 0; }
  bool IsGiven(int tensor) const { return call.tensors[tensor].is_given != 0; }
  KsanType TypeOf(int tensor) const { return static_cast<KsanType>(call.tensors[tensor].type); }
  uint64_t BitsOf(int tensor) const;
  uint64_t PerBlock(int tensor) const { return kBlock * 8 / BitsOf(tensor); }
  bool IsFloat(int tensor) const { return TypeOf(tensor) == KSAN_F32; }

  // Each says whether the constraint holds, and reports it if not.
  bool Require(bool holds, std::string_view message);
  bool RequireRange(std::string_view parameter, int64_t value, int64_t min, int64_t max);
  bool RequireMultiple(std::string_view parameter, uint64_t value, uint64_t unit);
  // Of the call's rows, which fill whole blocks of `tensor`'s type. The names are the parameters'.
  bool RequireRows(int tensor, std::string_view columns, std::string_view used_columns);

  // `bits` is that of the tensor's type unless it is given.
  Matrix Source(int tensor, Extent extent, uint64_t bits = 0);
  Matrix Result(int tensor, Extent extent);
  std::optional<Matrix> SourceIfGiven(int tensor, Extent extent);
  // The series works in this source, unless a result lies there.
  void Spoil(const Matrix& source) { operands[source.operand].is_spoiled = true; }
  // The series reaches this operand by the scalar unit or by a reduction, which need no block.
  void AlignToElement(const Matrix& matrix) {
    operands[matrix.operand].alignment = matrix.bits / 8;
  }
  // A result may lie exactly on a source, unless the series would read what it has overwritten.
  void KeepApart(int result, uint32_t sources) { apart[result] |= sources; }

  void Feeds(By by, std::initializer_list<Matrix> results,
             std::initializer_list<std::optional<Matrix>> sources);

  void NeedScratch(uint64_t least, uint64_t most);
  void NeedScratchByRows(uint64_t fixed, uint64_t row, uint64_t rows, uint64_t least_rows = 1);
  // The host's calls ask for some, but this chip's series does without.
  void LeaveScratchAlone() { scratch.enough = scratch.used = 0; }

  KsanSeries call;
  std::vector<std::string> faults;
  std::vector<Operand> operands;
  uint32_t apart[KSAN_SERIES_TENSORS] = {};
  Scratch scratch{};
  Order order;

  std::vector<Feed> feeds;
  std::function<void(shadow::Flow&)> other_feeds;
  std::function<void(const Operands&)> compute;
  std::optional<Moves> moves;  // They come after `compute`.
};

using Recipe = std::function<void(Plan&)>;

struct NamedRecipe {
  std::string_view name;
  Recipe recipe;
};

std::vector<NamedRecipe> FunctionRecipes();
std::vector<NamedRecipe> SoftMaxRecipes();
std::vector<NamedRecipe> NormRecipes();
std::vector<NamedRecipe> StatisticsRecipes();
std::vector<NamedRecipe> ReductionRecipes();
std::vector<NamedRecipe> QuantizationRecipes();
std::vector<NamedRecipe> SelectionRecipes();
std::vector<NamedRecipe> LayoutRecipes();

// Empty if there is none.
const Recipe& FindRecipe(std::string_view name);

}  // namespace ksan::runtime::advanced
